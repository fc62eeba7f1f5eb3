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

  private final List<CheckedPolicy> configured;
  private final @Nullable PolicyGroup everyTenant;
  private final Map<String, PolicyGroup> byTenant;
  private final Map<String, PolicyGroup> stored;
  private final @Nullable PolicyGroup storedForEveryTenant;
  private final String version;
  private final Decision implicitDeny;

  private StatementPlan(
      List<CheckedPolicy> configured,
      @Nullable PolicyGroup everyTenant,
      Map<String, PolicyGroup> byTenant,
      Map<String, PolicyGroup> stored,
      String version) {
    this.configured = configured;
    this.everyTenant = everyTenant;
    this.byTenant = byTenant;
    this.stored = stored;
    this.storedForEveryTenant = stored.get(PolicyPrincipal.PLATFORM_TENANT);
    this.version = version;
    this.implicitDeny = StatementEvaluator.IMPLICIT_DENY.withVersion(version);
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
            List.copyOf(policies),
            shared == null ? null : new PolicyGroup(shared, candidates, ""),
            Maps.mapValues(tenants, own -> new PolicyGroup(own, candidates, "")),
            Map.of(),
            version);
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
    return new StatementPlan(configured, everyTenant, byTenant, next, version);
  }

  public Decision decide(DecisionState state) {
    Candidate[] candidates = candidates(state);
    return versioned(
        candidates == null ? AMBIGUOUS_PATH : StatementEvaluator.decide(state, candidates, null),
        state.principal());
  }

  /** The usual decisions of configured policies have their version in advance. */
  @SuppressWarnings("ReferenceEquality")
  private Decision versioned(Decision decision, PolicyPrincipal principal) {
    PolicyGroup own = stored.isEmpty() ? null : stored.get(principal.tenantId());
    if (own == null && storedForEveryTenant == null) {
      return decision == StatementEvaluator.IMPLICIT_DENY
          ? implicitDeny
          : decision.version() != null ? decision : decision.withVersion(version);
    }
    String shared =
        storedForEveryTenant == null ? version : version + "+" + storedForEveryTenant.version;
    return decision.withVersion(
        own == null || own == storedForEveryTenant ? shared : shared + "+" + own.version);
  }

  /** Tells what each statement that applies to the caller makes of the call. */
  public List<Explanation.Step> explain(DecisionState state) {
    Candidate[] candidates = candidates(state);
    if (candidates == null) {
      return List.of();
    }
    StatementExplainer explainer = new StatementExplainer();
    StatementEvaluator.decide(state, candidates, explainer);
    return explainer.steps(candidates(state.principal(), "", KeyKind.NONE));
  }

  /** Returns what decides for a caller who holds every allow, and only the denies that all must. */
  public Function<DecisionState, Decision> forAnyone() {
    Candidate.Factory factory = new Candidate.Factory(0, version);
    ActionIndex index =
        new ActionIndex(
            configured.stream()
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
          : StatementEvaluator.decide(
              state, index.collect(key, KeyKind.of(state), Candidate.NONE), null);
    };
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
}
