package dev.bylaw.internal.statement;

import static dev.bylaw.PolicyPrincipal.PLATFORM_TENANT;
import static java.util.stream.Collectors.groupingBy;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.SignInDemands;
import dev.bylaw.internal.statement.Candidate.Stage;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Policy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All statements, indexed by tenant, then by whom they are attached to, then by action. */
public final class StatementPlan {
  private static final Decision AMBIGUOUS_PATH =
      Decision.denied("The path has //, a . or .. segment, or a bad escape");

  /** What all versions with the same configured policies share. */
  private record Configured(
      List<CheckedPolicy> policies,
      PolicyGroup everyTenant,
      Map<String, PolicyGroup> byTenant,
      String version) {}

  /** Stored policies, with the version of all that applies to their tenant. */
  private record Stored(PolicyGroup group, String version) {}

  /** A policy, with the tenant to whose callers it applies. */
  public record Held(CheckedPolicy policy, String tenant, boolean stored) {}

  private final Configured configured;
  private final Map<String, Stored> stored;
  private final @Nullable Stored storedForEveryTenant;
  private final Decision implicitDeny;

  private StatementPlan(Configured configured, Map<String, Stored> stored) {
    this.configured = configured;
    this.stored = stored;
    this.storedForEveryTenant = stored.get(PLATFORM_TENANT);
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
        new HashMap<>(policies.stream().collect(groupingBy(it -> tenantOf(it.description()))));
    List<CheckedPolicy> shared =
        Objects.requireNonNullElse(tenants.remove(PLATFORM_TENANT), List.of());
    PolicyGroup common = new PolicyGroup(shared, candidates, "");
    var groups = Maps.mapValues(tenants, own -> new PolicyGroup(own, candidates, ""));
    Configured configured = new Configured(List.copyOf(policies), common, groups, version);
    StatementPlan plan = new StatementPlan(configured, Map.of());
    candidates.forEach(
        (policy, own) -> new ShadowedAllows(policy, own, plan, work).report(problems));
    return plan;
  }

  public static String tenantOf(Policy policy) {
    return Objects.requireNonNullElse(policy.tenantId(), PLATFORM_TENANT);
  }

  /** Returns a plan in which these groups replace their tenants' stored policies. */
  public StatementPlan withStored(Map<String, PolicyGroup> changes) {
    Map<String, Stored> next = new HashMap<>(stored);
    changes.forEach((tenant, group) -> next.put(tenant, new Stored(group, "")));
    next.values().removeIf(it -> it.group.policies().isEmpty());
    Stored platform = next.get(PLATFORM_TENANT);
    String shared = configured.version + (platform == null ? "" : "+" + platform.group.version);
    // A change of the platform's policies is a new version for every tenant.
    for (String tenant : (changes.containsKey(PLATFORM_TENANT) ? next : changes).keySet()) {
      boolean own = !tenant.equals(PLATFORM_TENANT);
      next.computeIfPresent(
          tenant,
          (key, it) -> new Stored(it.group, own ? shared + "+" + it.group.version : shared));
    }
    return new StatementPlan(configured, next);
  }

  @SuppressWarnings("ReferenceEquality")
  public Decision decide(DecisionState state) {
    Decision decision = decide(state, candidates(state, state.unknowns() == null));
    Stored top =
        stored.isEmpty()
            ? null
            : stored.getOrDefault(state.principal().tenantId(), storedForEveryTenant);
    if (top != null) {
      return decision.withVersion(top.version);
    }
    // The usual decisions of configured policies have their version in advance.
    return decision == StatementEvaluator.IMPLICIT_DENY
        ? implicitDeny
        : decision.permitted() || decision.version() != null
            ? decision
            : decision.withVersion(configured.version);
  }

  private static Decision decide(DecisionState state, Candidate @Nullable [] candidates) {
    return candidates == null
        ? AMBIGUOUS_PATH
        : StatementEvaluator.SILENT.decide(state, candidates);
  }

  /** Tells what each statement that applies to the caller makes of the call. */
  public List<Explanation.Step> explain(DecisionState state) {
    Candidate[] candidates = candidates(state, false);
    if (candidates == null) {
      return List.of();
    }
    StatementExplainer explainer = new StatementExplainer();
    new StatementEvaluator(explainer).decide(state, candidates);
    return explainer.steps(candidates(state.principal(), "", KeyKind.NONE, null));
  }

  /** Returns what decides for a caller who holds every allow, and only the denies that all must. */
  public Function<DecisionState, Decision> forAnyone() {
    Candidate.Factory factory = new Candidate.Factory(0, configured.version);
    List<Candidate> kept = new ArrayList<>();
    for (CheckedPolicy policy : configured.policies) {
      boolean forAll = policy.isGlobal() && policy.description().tenantId() == null;
      factory.of(policy).stream().filter(it -> forAll || it.is(Stage.ALLOW)).forEach(kept::add);
    }
    ActionIndex index = new ActionIndex(kept);
    return state -> {
      String key = KeyKind.textOf(state);
      return decide(
          state, key == null ? null : index.collect(key, KeyKind.of(state), null, Candidate.NONE));
    };
  }

  /** The statements that may cover the state's named action, for its caller. */
  public List<Applicable> applicable(DecisionState state) {
    return Stream.of(Objects.requireNonNull(candidates(state, false))).map(Applicable::of).toList();
  }

  /** The same among all configured policies, whoever holds them. */
  public List<Applicable> applicableToAnyone(DecisionState state) {
    Candidate.Factory factory = new Candidate.Factory(0, null);
    String action = ((Action) state.call()).name();
    return configured.policies.stream()
        .flatMap(policy -> factory.of(policy).stream())
        .filter(it ->
            it.target instanceof Target.Unindexed
                || (it.target instanceof Target.Named named && named.covers(action)))
        .map(Applicable::of)
        .toList();
  }

  /** The policies for one tenant's callers, or for null all of them. */
  public List<Held> held(@Nullable String tenant) {
    List<Held> all = new ArrayList<>();
    configured.policies.forEach(it -> all.add(new Held(it, tenantOf(it.description()), false)));
    new TreeMap<>(stored)
        .forEach(
            (owner, own) -> own.group.policies().forEach(it -> all.add(new Held(it, owner, true))));
    all.removeIf(
        it -> tenant != null && !it.tenant.equals(tenant) && !it.tenant.equals(PLATFORM_TENANT));
    return all;
  }

  public String versionFor(PolicyPrincipal principal) {
    Stored top = stored.getOrDefault(principal.tenantId(), storedForEveryTenant);
    return top == null ? configured.version : top.version;
  }

  /** What the policies for a tenant ask of a caller's sign-in. */
  public SignInDemands demandsOn(String tenant) {
    Stream<PolicyGroup> layers =
        Stream.of(PLATFORM_TENANT, tenant)
            .map(stored::get)
            .filter(Objects::nonNull)
            .map(Stored::group);
    return Stream.concat(Stream.ofNullable(configured.byTenant.get(tenant)), layers)
        .map(PolicyGroup::demands)
        .reduce(configured.everyTenant.demands(), SignInDemands::and);
  }

  /**
   * Null if the request's path is refused.
   *
   * @param byConditions whether to leave out those whose conditions are false
   */
  private Candidate @Nullable [] candidates(DecisionState state, boolean byConditions) {
    String key = KeyKind.textOf(state);
    return key == null
        ? null
        : candidates(state.principal(), key, KeyKind.of(state), byConditions ? state : null);
  }

  Candidate[] candidates(
      PolicyPrincipal principal, String key, KeyKind kind, @Nullable DecisionState state) {
    Candidate[] found = configured.everyTenant.collect(principal, key, kind, state, Candidate.NONE);
    PolicyGroup own =
        configured.byTenant.isEmpty() ? null : configured.byTenant.get(principal.tenantId());
    if (own != null) {
      found = own.collect(principal, key, kind, state, found);
    }
    if (storedForEveryTenant != null) {
      found = storedForEveryTenant.group.collect(principal, key, kind, state, found);
    }
    Stored ownStored = stored.isEmpty() ? null : stored.get(principal.tenantId());
    return ownStored == null ? found : ownStored.group.collect(principal, key, kind, state, found);
  }
}
