package dev.bylaw.spring.internal.observe;

import dev.bylaw.PolicyEngine;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.internal.reload.PolicyReloader;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * Always up: after a failed reload the last good policies still decide, and a broken file reaches
 * every instance at once, so any other status would take them all out of service.
 */
final class PoliciesHealthIndicator implements HealthIndicator {
  private final PolicyEngine engine;
  private final @Nullable PolicyReloader reloader;

  PoliciesHealthIndicator(PolicyEngine engine, @Nullable PolicyReloader reloader) {
    this.engine = engine;
    this.reloader = reloader;
  }

  @Override
  public Health health() {
    PolicySet policies = engine.policies();
    Health.Builder health =
        Health.up()
            .withDetail("version", policies.version())
            .withDetail("policies", policies.policies().size())
            .withDetail("toolPolicies", policies.toolPolicies().size());
    if (reloader != null) {
      health.withDetail("reload", reloader.status().details());
    }
    return health.build();
  }
}
