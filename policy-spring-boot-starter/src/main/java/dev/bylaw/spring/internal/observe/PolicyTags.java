package dev.bylaw.spring.internal.observe;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.ToolCall;
import dev.bylaw.VerifyContext;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Chooses the {@code policy} tag of a decision. A meter lives as long as the process, so the number
 * of values is bounded over all reloads, and no tenant can add one.
 */
final class PolicyTags {
  static final int MOST_NAMED = 100;
  static final String NONE = "(none)";

  /** The ids of the policies that belong to no tenant, in one version. */
  private record Shared(String version, Set<String> ids) {}

  private final PolicyEngine engine;
  private final Set<String> named = ConcurrentHashMap.newKeySet();
  private volatile Shared shared = new Shared("", Set.of());

  PolicyTags(PolicyEngine engine) {
    this.engine = engine;
  }

  String of(Call call, Decision decision) {
    String id = decision.policyId();
    if (id == null) {
      return NONE;
    }
    VerifyContext statement = decision.verifyContext();
    boolean tenants =
        statement != null
            ? statement.policy().tenantId() != null
            : !(call instanceof ToolCall) && !sharedIds().contains(id);
    if (tenants) {
      return "(tenant)";
    }
    return named.contains(id) || (named.size() < MOST_NAMED && admit(id)) ? id : "(other)";
  }

  private synchronized boolean admit(String id) {
    if (named.size() < MOST_NAMED) {
      named.add(id);
    }
    return named.contains(id);
  }

  /** For when a policy's own limiter decides: the decision then has only the policy's id. */
  private Set<String> sharedIds() {
    PolicySet policies = engine.policies();
    Shared known = shared;
    if (!known.version().equals(policies.version())) {
      known =
          new Shared(
              policies.version(),
              policies.policies().stream()
                  .filter(policy -> policy.tenantId() == null)
                  .map(Policy::id)
                  .collect(toUnmodifiableSet()));
      shared = known;
    }
    return known.ids();
  }
}
