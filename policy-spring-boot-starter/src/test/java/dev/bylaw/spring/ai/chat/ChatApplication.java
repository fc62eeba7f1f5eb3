package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.ai.internal.ShopTools;
import dev.bylaw.spring.ai.internal.ToolDecisions;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/** An application with a model, its tools and nothing that mentions a guard. */
@EnableAutoConfiguration
@Import({ShopTools.class, ToolDecisions.class})
class ChatApplication {
  static final String POLICIES = "policy.locations=classpath:agents/tools.yml";
  static final String NO_MCP_SERVER = "spring.ai.mcp.server.enabled=false";
  static final String DENIED = "{\"error\":\"Access denied\"}";

  static void signIn(String name, String... authorities) {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken(name, "secret-password", authorities));
  }

  @Bean
  ScriptedChatModel model(ToolCallingManager manager) {
    return new ScriptedChatModel(manager);
  }

  @Bean
  ChatClient autoConfigured(ChatClient.Builder builder, ShopTools tools) {
    return builder.defaultTools(tools).build();
  }

  @Bean
  ChatClient handBuilt(ScriptedChatModel model) {
    return ChatClient.create(model);
  }

  /** A tool that no chat is given, and that only a resolver can find. */
  @Bean
  ToolCallback late(ShopTools tools) {
    return FunctionToolCallback.builder("late", tools::payroll).build();
  }
}
