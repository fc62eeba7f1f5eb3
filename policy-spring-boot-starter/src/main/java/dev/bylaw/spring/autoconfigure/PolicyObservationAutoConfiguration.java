package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.enforce.DecisionObserver;
import dev.bylaw.spring.internal.observe.ObservedDecisions;
import dev.bylaw.spring.internal.observe.PoliciesEndpoint;
import dev.bylaw.spring.version.PolicyReloader;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Shows decisions and the loaded policies to whichever of Micrometer and Actuator is present. */
@AutoConfiguration(after = ReloadAutoConfiguration.class)
public final class PolicyObservationAutoConfiguration {

  /**
   * The health of a part that still decides safely without its server. Boot leaves a status that it
   * does not know out of the overall one. {@code DOWN} would take every instance out of its load
   * balancer at once.
   */
  static final String DEGRADED = "DEGRADED";

  /** Needs no condition: Spring itself depends on the observation API. */
  @Bean
  DecisionObserver policyDecisionObserver(
      ObjectProvider<ObservationRegistry> registry, PolicyEngine engine) {
    return new ObservedDecisions(
        () -> registry.getIfUnique(() -> ObservationRegistry.NOOP), engine);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @ConditionalOnBean(PolicyReloader.class)
  static final class MetricsConfiguration {
    /**
     * What to alert on, since health stays up when a reload fails. It takes a provider: binders are
     * made with the registry, which the engine's parts may need.
     */
    @Bean
    MeterBinder policyReloadMetrics(ObjectProvider<PolicyReloader> reloader) {
      return registry -> {
        FunctionCounter.builder("policy.reloads", reloader, it -> it.getObject().status().reloads())
            .description("New versions of the policies that were put in force")
            .register(registry);
        Gauge.builder(
                "policy.reload.failing",
                reloader,
                it -> it.getObject().status().failure() != null ? 1 : 0)
            .description("1 while the policy files are refused and an older version is in force")
            .register(registry);
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  static final class HealthConfiguration {
    /**
     * Always up: after a failed reload the last good policies still decide, and a broken file
     * reaches every instance at once, so any other status would take them all out of service.
     */
    @Bean
    @ConditionalOnEnabledHealthIndicator("policies")
    @ConditionalOnMissingBean(name = "policiesHealthIndicator")
    HealthIndicator policiesHealthIndicator(
        PolicyEngine engine, ObjectProvider<PolicyReloader> reloader) {
      return () -> {
        PolicySet policies = engine.policies();
        Health.Builder health =
            Health.up()
                .withDetail("version", policies.version())
                .withDetail("policies", policies.policies().size())
                .withDetail("toolPolicies", policies.toolPolicies().size());
        reloader.ifAvailable(it -> health.withDetail("reload", it.status().details()));
        return health.build();
      };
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
