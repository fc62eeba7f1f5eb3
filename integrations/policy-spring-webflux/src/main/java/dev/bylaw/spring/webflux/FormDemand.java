package dev.bylaw.spring.webflux;

import dev.bylaw.PolicyEngine;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a configured statement on a named action reads {@code request.query}. The handler
 * checks such an action when the form may be gone, so it has to be read before.
 */
final class FormDemand {

  private final PolicyEngine engine;
  private volatile Known known = new Known("", false);

  private record Known(String version, boolean demanded) {}

  FormDemand(PolicyEngine engine) {
    this.engine = engine;
  }

  boolean exists() {
    PolicySet policies = engine.policies();
    Known current = known;
    if (!current.version().equals(policies.version())) {
      current =
          new Known(policies.version(), policies.policies().stream().anyMatch(FormDemand::isIn));
      known = current;
    }
    return current.demanded();
  }

  private static boolean isIn(Policy policy) {
    return policy.statements().stream()
        .filter(it -> it.actions().stream().anyMatch(a -> a.kind() != ActionPattern.Kind.HTTP))
        .anyMatch(it -> readsQuery(it.condition()) || readsQuery(policy.condition()));
  }

  private static boolean readsQuery(@Nullable ConditionSummary condition) {
    return condition != null
        && condition.names().stream().anyMatch(name -> name.startsWith("request.query"));
  }
}
