package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.ai.RetrievalGuard;
import dev.bylaw.spring.ai.chat.DefaultToolGuard;
import dev.bylaw.spring.ai.chat.StableToolNames;
import dev.bylaw.spring.ai.chat.ToolManagerPostProcessor;
import dev.bylaw.spring.ai.retrieval.DefaultRetrievalGuard;
import dev.bylaw.spring.enforce.Enforcement;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientBuilderCustomizer;
import org.springframework.ai.chat.client.DefaultChatClient;
import org.springframework.ai.chat.client.DefaultChatClientBuilder;
import org.springframework.ai.mcp.McpToolNamePrefixGenerator;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Guards the tools of every tool-calling manager, chat client and client builder bean. */
@AutoConfiguration(
    beforeName =
        "org.springframework.ai.mcp.client.common.autoconfigure.McpToolCallbackAutoConfiguration")
@ConditionalOnClass(ToolCallingManager.class)
public final class SpringAiAutoConfiguration {
  private static final String FALLBACK_ENABLED = "spring.ai.tools.resolution.fallback.enabled";

  @Bean
  static ToolManagerPostProcessor policyToolPostProcessor(
      BeanFactory beans, Environment environment) {
    boolean fallBack = environment.getProperty(FALLBACK_ENABLED, Boolean.class, false);
    return new ToolManagerPostProcessor(
        beans, name -> fallBack ? beans.getBean(ToolCallbackResolver.class).resolve(name) : null);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(McpToolNamePrefixGenerator.class)
  static class McpClientConfiguration {

    @Bean
    @ConditionalOnMissingBean
    McpToolNamePrefixGenerator policyMcpToolNames() {
      return new StableToolNames();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(VectorStore.class)
  static class RetrievalConfiguration {
    @Bean
    @ConditionalOnMissingBean
    RetrievalGuard policyRetrievalGuard(Enforcement enforcement) {
      return new DefaultRetrievalGuard(enforcement);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ChatClient.class)
  static class ChatClientConfiguration {

    @Bean
    DefaultToolGuard policyToolGuard(ToolManagerPostProcessor managers) {
      return new DefaultToolGuard(managers);
    }

    /** Reaches builders that the application passes to {@code ChatClientBuilderConfigurer}. */
    @Bean
    ChatClientBuilderCustomizer policyChatClientCustomizer(DefaultToolGuard guard) {
      return builder -> builder.defaultAdvisors(guard.advisors());
    }

    /** Leaves other implementations of the client alone, as they are injected by their own type. */
    @Bean
    static BeanPostProcessor policyChatClientPostProcessor(ObjectProvider<DefaultToolGuard> guard) {
      return new BeanPostProcessor() {
        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
          if (bean instanceof DefaultChatClientBuilder builder) {
            return guard.getObject().guard(builder);
          }
          return bean instanceof DefaultChatClient client ? guard.getObject().guard(client) : bean;
        }
      };
    }
  }
}
