package dev.bylaw.spring.internal.observe;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.enforce.DecisionObserver;
import dev.bylaw.spring.internal.reload.PolicyReloader;
import dev.bylaw.spring.internal.reload.ReloadAutoConfiguration;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Shows decisions and the loaded policies to whichever of Micrometer and Actuator is present. */
@AutoConfiguration(after = ReloadAutoConfiguration.class)
public final class PolicyObservationAutoConfiguration {

  /** Needs no condition: Spring itself depends on the observation API. */
  @Bean
  DecisionObserver policyDecisionObserver(
      ObjectProvider<ObservationRegistry> registry, PolicyEngine engine) {
    return new ObservedDecisions(
        () -> registry.getIfUnique(() -> ObservationRegistry.NOOP), new PolicyTags(engine));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @ConditionalOnBean(PolicyReloader.class)
  static final class MetricsConfiguration {
    @Bean
    ReloadMetrics policyReloadMetrics(ObjectProvider<PolicyReloader> reloader) {
      return new ReloadMetrics(reloader);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static final class HealthConfiguration {
    @Bean
    @ConditionalOnEnabledHealthIndicator("policies")
    @ConditionalOnMissingBean(name = "policiesHealthIndicator")
    HealthIndicator policiesHealthIndicator(
        PolicyEngine engine, ObjectProvider<PolicyReloader> reloader) {
      return new PoliciesHealthIndicator(engine, reloader.getIfAvailable());
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
  static final class EndpointConfiguration {
    @Bean
    @ConditionalOnAvailableEndpoint
    PoliciesEndpoint policiesEndpoint(
        PolicyEngine engine, ObjectProvider<PolicyReloader> reloader) {
      return new PoliciesEndpoint(engine, reloader.getIfAvailable());
    }
  }
}
