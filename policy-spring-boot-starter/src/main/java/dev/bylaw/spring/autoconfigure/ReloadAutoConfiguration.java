package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.PoliciesReloadedEvent;
import dev.bylaw.spring.support.Repeater;
import dev.bylaw.spring.version.PolicyReloader;
import dev.bylaw.spring.version.PolicyRequirement;
import java.time.Clock;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Watches the policy files, if {@code policy.reload} is enabled. */
@AutoConfiguration
@EnableConfigurationProperties(ReloadProperties.class)
public final class ReloadAutoConfiguration {

  @Configuration(proxyBeanMethods = false)
  @Conditional(OnEnabled.class)
  @Import(EngineVersions.class)
  static final class Watching {
    @Bean
    PolicyReloader policyReloader(
        PolicyEngine engine,
        EngineVersions versions,
        List<PolicyRequirement> requirements,
        ReloadProperties properties,
        ApplicationEventPublisher events,
        ObjectProvider<Clock> clock) {
      PolicyReloader reloader =
          new PolicyReloader(
              versions.behind(engine, "policy.reload"),
              requirements,
              properties.quietPeriod(),
              clock.getIfUnique(Clock::systemUTC));
      reloader.addListener(policies -> events.publishEvent(new PoliciesReloadedEvent(policies)));
      return reloader;
    }

    @Bean
    Repeater policyReloadPoller(PolicyReloader reloader, ReloadProperties properties) {
      return new Repeater("bylaw-reload", properties.pollInterval(), reloader::poll);
    }
  }

  /** Reads the setting as the binder does, so that {@code yes} and {@code on} are not ignored. */
  static final class OnEnabled implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return context.getEnvironment().getProperty("policy.reload.enabled", Boolean.class, false);
    }
  }
}
