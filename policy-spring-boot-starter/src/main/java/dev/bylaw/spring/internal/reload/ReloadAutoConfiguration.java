package dev.bylaw.spring.internal.reload;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.config.ActivePolicies;
import dev.bylaw.spring.support.Repeater;
import dev.bylaw.spring.version.PolicyRequirement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Watches the policy files, if {@code policy.reload} is enabled. */
@AutoConfiguration
@EnableConfigurationProperties(ReloadProperties.class)
public final class ReloadAutoConfiguration {

  @Bean
  @Conditional(OnEnabled.class)
  PolicyReloader policyReloader(
      PolicyLoader loader,
      PolicyEngine engine,
      List<PolicyRequirement> requirements,
      ReloadProperties properties,
      ObjectProvider<Clock> clock) {
    if (!(engine instanceof ActivePolicies active)) {
      throw new PolicySetupException(
          "policy.reload is enabled, but the application has its own PolicyEngine, which would never see a change.",
          "Remove that bean, or disable reloading.");
    }
    return new PolicyReloader(
        loader,
        active,
        requirements,
        properties.quietPeriod(),
        clock.getIfUnique(Clock::systemUTC));
  }

  @Bean
  @Conditional(OnEnabled.class)
  Repeater policyReloadPoller(PolicyReloader reloader, ReloadProperties properties) {
    long origin = System.nanoTime();
    return new Repeater(
        "bylaw-reload",
        properties.pollInterval(),
        () -> reloader.poll(() -> Duration.ofNanos(System.nanoTime() - origin)));
  }

  /** Reads the setting as the binder does, so that {@code yes} and {@code on} are not ignored. */
  static final class OnEnabled implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return context.getEnvironment().getProperty("policy.reload.enabled", Boolean.class, false);
    }
  }
}
