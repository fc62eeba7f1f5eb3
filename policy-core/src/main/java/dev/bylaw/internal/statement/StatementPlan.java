package dev.bylaw.internal.statement;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Policy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All statements, indexed by tenant, then by whom they are attached to, then by action. */
public final class StatementPlan {
  private static final Decision AMBIGUOUS_PATH =
      Decision.denied("The path has //, a . or .. segment, or a bad escape");

  /** What all versions with the same configured policies share. */
  private record Configured(
      List<CheckedPolicy> policies,
      @Nullable PolicyGroup everyTenant,
      Map<String, PolicyGroup> byTenant,
      String version) {}

  /** Stored policies, with the version of all that applies to their tenant. */
  private record Stored(PolicyGroup group, String version) {}

  private final Configured configured;
  private final Map<String, Stored> stored;
  private final @Nullable Stored storedForEveryTenant;
  private final Decision implicitDeny;

  private StatementPlan(Configured configured, Map<String, Stored> stored) {
    this.configured = configured;
    this.stored = stored;
    this.storedForEveryTenant = stored.get(PolicyPrincipal.PLATFORM_TENANT);
    this.implicitDeny = StatementEvaluator.IMPLICIT_DENY.withVersion(configured.version);
  }

  /**
   * Indexes policies that are given in load order, and reports allows that others make pointless,
   * as far as the work reaches.
   */
  public static StatementPlan of(
      List<CheckedPolicy> policies, String version, Problems problems, Work work) {
    Map<CheckedPolicy, List<Candidate>> candidates =
        PolicyGroup.candidatesOf(policies, new Candidate.Factory(0, version));
    Map<String, List<CheckedPolicy>> tenants =
        policies.stream()
            .collect(
                Collectors.groupingBy(
                    policy -> tenantOf(policy.description()), HashMap::new, Collectors.toList()));
    List<CheckedPolicy> shared = tenants.remove(PolicyPrincipal.PLATFORM_TENANT);
    StatementPlan plan =
        new StatementPlan(
            new Configured(
                List.copyOf(policies),
                shared == null ? null : new PolicyGroup(shared, candidates, ""),
                Maps.mapValues(tenants, own -> new PolicyGroup(own, candidates, "")),
                version),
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
    Map<String, Stored> next = new HashMap<>(stored);
    changes.forEach((tenant, group) -> next.put(tenant, new Stored(group, "")));
    next.values().removeIf(it -> it.group.policies().isEmpty());
    Stored platform = next.get(PolicyPrincipal.PLATFORM_TENANT);
    String shared = configured.version + (platform == null ? "" : "+" + platform.group.version);
    next.replaceAll(
        (tenant, it) ->
            tenant.equals(PolicyPrincipal.PLATFORM_TENANT)
                ? new Stored(it.group, shared)
                : changes.containsKey(tenant)
                        || changes.containsKey(PolicyPrincipal.PLATFORM_TENANT)
                    ? new Stored(it.group, shared + "+" + it.group.version)
                    : it);
    return new StatementPlan(configured, next);
  }

  public Decision decide(DecisionState state) {
    Candidate[] candidates = candidates(state);
    return versioned(
        candidates == null
            ? AMBIGUOUS_PATH
            : new StatementEvaluator(state, null).decide(candidates),
        state.principal());
  }

  /** The usual decisions of configured policies have their version in advance. */
  @SuppressWarnings("ReferenceEquality")
  private Decision versioned(Decision decision, PolicyPrincipal principal) {
    Stored top =
        stored.isEmpty() ? null : stored.getOrDefault(principal.tenantId(), storedForEveryTenant);
    if (top != null) {
      return decision.withVersion(top.version);
    }
    return decision == StatementEvaluator.IMPLICIT_DENY
        ? implicitDeny
        : decision.version() != null ? decision : decision.withVersion(configured.version);
  }

  /** Tells what each statement that applies to the caller makes of the call. */
  public List<Explanation.Step> explain(DecisionState state) {
    Candidate[] candidates = candidates(state);
    if (candidates == null) {
      return List.of();
    }
    StatementExplainer explainer = new StatementExplainer();
    new StatementEvaluator(state, explainer).decide(candidates);
    return explainer.steps(candidates(state.principal(), "", KeyKind.NONE));
  }

  /** Returns what decides for a caller who holds every allow, and only the denies that all must. */
  public Function<DecisionState, Decision> forAnyone() {
    Candidate.Factory factory = new Candidate.Factory(0, configured.version);
    ActionIndex index =
        new ActionIndex(
            configured.policies.stream()
                .flatMap(policy -> factory.of(policy).stream())
                .filter(
                    it ->
                        it.stage == Candidate.Stage.ALLOW
                            || (it.policy.isGlobal() && it.policy.description().tenantId() == null))
                .toList());
    return state -> {
      String key = KeyKind.textOf(state);
      return key == null
          ? AMBIGUOUS_PATH
          : new StatementEvaluator(state, null)
              .decide(index.collect(key, KeyKind.of(state), Candidate.NONE));
    };
  }

  /** Null if the request's path is refused. */
  private Candidate @Nullable [] candidates(DecisionState state) {
    String key = KeyKind.textOf(state);
    return key == null ? null : candidates(state.principal(), key, KeyKind.of(state));
  }

  Candidate[] candidates(PolicyPrincipal principal, String key, KeyKind kind) {
    Candidate[] found = collect(configured.everyTenant, principal, key, kind, Candidate.NONE);
    if (!configured.byTenant.isEmpty()) {
      found = collect(configured.byTenant.get(principal.tenantId()), principal, key, kind, found);
    }
    if (!stored.isEmpty()) {
      Stored own = stored.get(principal.tenantId());
      found =
          collect(
              storedForEveryTenant == null ? null : storedForEveryTenant.group,
              principal,
              key,
              kind,
              found);
      found = collect(own == null ? null : own.group, principal, key, kind, found);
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
}
