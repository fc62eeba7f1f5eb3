package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyExtension;
import dev.bylaw.RateLimitStore;
import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.spring.enforce.ExtensionCalls;
import dev.bylaw.spring.internal.config.ConfiguredPolicies;
import dev.bylaw.spring.version.BareRoles;
import dev.bylaw.spring.version.PolicyRequirement;
import java.time.Clock;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.security.config.core.GrantedAuthorityDefaults;
import org.springframework.util.function.SingletonSupplier;

/** The loader and the engine. */
@Configuration(proxyBeanMethods = false)
final class EngineConfiguration {
  private static final Log log = LogFactory.getLog(EngineConfiguration.class);

  @Bean
  static BeanFactoryPostProcessor policySettingsCheck(ConfigurableEnvironment environment) {
    return beans -> SettingsCheck.check(environment);
  }

  @Bean
  @ConditionalOnMissingBean
  PolicyLoader policyLoader(
      PolicyProperties properties,
      ConfigurableApplicationContext context,
      ObjectProvider<PolicyExtension> extensions,
      ObjectProvider<RateLimitStore> store,
      ObjectProvider<ConversationStore> conversations,
      ObjectProvider<ConversationProperties> kept,
      ObjectProvider<Clock> clock) {
    PolicyLoader loader = new PolicyLoader();
    ConfiguredPolicies.addTo(loader, context.getEnvironment());
    loader.locations(
        ConfiguredPolicies.locations(properties.locations(), context.getBeanFactory()));
    extensions.orderedStream().map(ExtensionCalls::around).forEach(loader::extension);
    clock.ifUnique(loader::clock);
    store.ifAvailable(loader::rateLimitStore);
    Supplier<ConversationStore> once =
        SingletonSupplier.<ConversationStore>of(conversations::getObject)::obtain;
    kept.ifAvailable(settings -> loader.conversationStore(once, settings.expireAfter()));
    return loader;
  }

  /** The engine, unless the application has its own. Then it loads only if that one asks for it. */
  @Bean
  @Lazy
  @Fallback
  @ConditionalOnMissingBean
  PolicyVersions policyVersions(PolicyLoader loader) {
    return new PolicyVersions(loader.load());
  }

  /** Runs once every bean is known, and before a server accepts a request. */
  @Bean
  SmartInitializingSingleton policyRequirementsCheck(
      PolicyEngine engine,
      ObjectProvider<PolicyRequirement> requirements,
      PolicyProperties properties) {
    if (properties.mode() == PolicyProperties.Mode.AUDIT) {
      log.warn("policy.mode is audit: calls are decided and logged, but none is refused");
    }
    return () -> requirements.orderedStream().forEach(requirement -> requirement.check(engine));
  }

  @Bean
  PolicyRequirement policyRolesHaveNoPrefix(ObjectProvider<GrantedAuthorityDefaults> defaults) {
    return engine -> BareRoles.of(defaults).require(engine.policies().policies());
  }
}
