package dev.bylaw.spring.internal.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.autoconfigure.PolicyObservationAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.testing.Contexts;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class PolicyObservationAutoConfigurationTests {
  private final ApplicationContextRunner contexts =
      Contexts.with("policy.policies: {id: shop, statements: {action: 'order:read'}}")
          .withConfiguration(
              AutoConfigurations.of(
                  ReloadAutoConfiguration.class, PolicyObservationAutoConfiguration.class));

  @Test
  void theEndpointIsAbsentUntilItIsExposed() {
    contexts.run(
        context -> assertThat(context).hasNotFailed().doesNotHaveBean(PoliciesEndpoint.class));
    contexts
        .withPropertyValues("management.endpoints.web.exposure.include=policies")
        .run(context ->
            assertThat(context.getBean(PoliciesEndpoint.class).policies(null))
                .containsOnlyKeys("version", "policies", "toolPolicies"));
  }

  @Test
  void healthShowsTheVersionWithoutReloadingAndCanBeDisabled() {
    contexts.run(context -> {
      assertThat(
              context
                  .getBean("policiesHealthIndicator", HealthIndicator.class)
                  .health()
                  .getDetails())
          .containsOnlyKeys("version", "policies", "toolPolicies")
          .containsEntry("policies", 1);
      assertThat(context).doesNotHaveBean("policyReloadMetrics");
    });
    contexts
        .withPropertyValues("management.health.policies.enabled=false")
        .run(context -> assertThat(context).doesNotHaveBean("policiesHealthIndicator"));
  }

  @Test
  void decidesAndReloadsWithoutActuatorOrMicrometer() {
    contexts
        .withClassLoader(
            new FilteredClassLoader(
                "org.springframework.boot.actuate",
                "org.springframework.boot.health",
                "io.micrometer.core"))
        .withPropertyValues(
            "policy.reload.enabled=true", "management.endpoints.web.exposure.include=*")
        .run(context -> {
          assertThat(context)
              .doesNotHaveBean("policiesEndpoint")
              .doesNotHaveBean("policiesHealthIndicator")
              .doesNotHaveBean("policyReloadMetrics");
          PolicyGuard guard = context.getBean(PolicyGuard.class);
          assertThat(
                  PolicyScope.current()
                      .withSender("job")
                      .call(() -> guard.check("order:read", null))
                      .by())
              .isEqualTo("shop/0");
        });
  }
}
