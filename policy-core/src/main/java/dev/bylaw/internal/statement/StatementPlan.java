package dev.bylaw.internal.statement;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Policy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All statements, indexed by tenant, then by whom they are attached to, then by action. */
public final class StatementPlan {
  private static final Decision AMBIGUOUS_PATH =
      Decision.denied("The path has //, a . or .. segment, or a bad escape");

  private final List<CheckedPolicy> configured;
  private final @Nullable PolicyGroup everyTenant;
  private final Map<String, PolicyGroup> byTenant;
  private final Map<String, PolicyGroup> stored;
  private final @Nullable PolicyGroup storedForEveryTenant;

  private StatementPlan(
      List<CheckedPolicy> configured,
      @Nullable PolicyGroup everyTenant,
      Map<String, PolicyGroup> byTenant,
      Map<String, PolicyGroup> stored) {
    this.configured = configured;
    this.everyTenant = everyTenant;
    this.byTenant = byTenant;
    this.stored = stored;
    this.storedForEveryTenant = stored.get(PolicyPrincipal.PLATFORM_TENANT);
  }

  /**
   * Indexes policies that are given in load order, and reports allows that others make pointless,
   * as far as the work reaches.
   */
  public static StatementPlan of(List<CheckedPolicy> policies, Problems problems, Work work) {
    Map<CheckedPolicy, List<Candidate>> candidates = PolicyGroup.candidatesOf(policies, 0);
    Map<String, List<CheckedPolicy>> tenants =
        policies.stream()
            .collect(
                Collectors.groupingBy(
                    policy -> tenantOf(policy.description()), HashMap::new, Collectors.toList()));
    List<CheckedPolicy> shared = tenants.remove(PolicyPrincipal.PLATFORM_TENANT);
    StatementPlan plan =
        new StatementPlan(
            List.copyOf(policies),
            shared == null ? null : new PolicyGroup(shared, candidates, ""),
            Maps.mapValues(tenants, own -> new PolicyGroup(own, candidates, "")),
            Map.of());
    candidates.forEach(
        (policy, own) -> new ShadowedAllows(policy, own, plan, work).report(problems));
    return plan;
  }

  public static String tenantOf(Policy policy) {
    return Objects.requireNonNullElse(policy.tenantId(), PolicyPrincipal.PLATFORM_TENANT);
  }

  /** Returns a plan in which these groups replace their tenants' stored policies. */
  public StatementPlan withStored(Map<String, PolicyGroup> changes) {
    Map<String, PolicyGroup> next = new HashMap<>(stored);
    changes.forEach(
        (tenant, group) ->
            next.compute(tenant, (key, old) -> group.policies().isEmpty() ? null : group));
    return new StatementPlan(configured, everyTenant, byTenant, next);
  }

  public Decision decide(DecisionState state) {
    Candidate[] candidates = candidates(state);
    return candidates == null ? AMBIGUOUS_PATH : StatementEvaluator.decide(state, candidates);
  }

  public Reach reach(DecisionState state) {
    Candidate[] candidates = candidates(state);
    return candidates == null ? Reach.NEVER : StatementEvaluator.reach(state, candidates);
  }

  /** Tells what each statement that applies to the caller makes of the call. */
  public List<Explanation.Step> explain(DecisionState state) {
    PolicyPrincipal principal = state.principal();
    if (state.call() instanceof Request && state.path() == null) {
      return List.of();
    }
    Stream<CheckedPolicy> storedPolicies =
        Stream.of(PolicyPrincipal.PLATFORM_TENANT, principal.tenantId())
            .distinct()
            .map(stored::get)
            .filter(Objects::nonNull)
            .flatMap(group -> group.policies().stream());
    return StatementExplainer.explain(state, Stream.concat(configured.stream(), storedPolicies));
  }

  /** Null if the request's path is refused. */
  private Candidate @Nullable [] candidates(DecisionState state) {
    String key = KeyKind.textOf(state);
    return key == null ? null : candidates(state.principal(), key, KeyKind.of(state));
  }

  Candidate[] candidates(PolicyPrincipal principal, String key, KeyKind kind) {
    Candidate[] found = collect(everyTenant, principal, key, kind, Candidate.NONE);
    if (!byTenant.isEmpty()) {
      found = collect(byTenant.get(principal.tenantId()), principal, key, kind, found);
    }
    if (!stored.isEmpty()) {
      found = collect(storedForEveryTenant, principal, key, kind, found);
      found = collect(stored.get(principal.tenantId()), principal, key, kind, found);
    }
    return found;
  }

  private static Candidate[] collect(
      @Nullable PolicyGroup group,
      PolicyPrincipal principal,
      String key,
      KeyKind kind,
      Candidate[] found) {
    return group == null ? found : group.collect(principal, key, kind, found);
  }

  public String storedVersion(String tenantId) {
    return Stream.of(PolicyPrincipal.PLATFORM_TENANT, tenantId)
        .distinct()
        .map(stored::get)
        .filter(Objects::nonNull)
        .map(group -> "+" + group.version)
        .collect(Collectors.joining());
  }
}
