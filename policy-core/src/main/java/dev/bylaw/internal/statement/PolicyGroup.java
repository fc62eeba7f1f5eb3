package dev.bylaw.internal.statement;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.SignInDemands;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.internal.support.Merger;
import dev.bylaw.model.Policy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The policies of one tenant, or those of all tenants, indexed by whom they apply to. */
public final class PolicyGroup {
  /** A policy with more holders than this is indexed once, and not again with each of them. */
  private static final int MOST_COPIES = 4;

  /** The digest of stored policies; empty for configured ones. */
  final String version;

  private final List<CheckedPolicy> policies;
  private final ActionIndex global;
  private final boolean hasAttached;
  private volatile @Nullable SignInDemands demands;
  private final Map<String, ActionIndex[]> byId;
  private final Map<String, ActionIndex[]> byRole;
  private final Map<String, ActionIndex[]> byPrincipal;

  PolicyGroup(
      List<CheckedPolicy> policies,
      Map<CheckedPolicy, List<Candidate>> candidates,
      String version) {
    this.version = version;
    List<CheckedPolicy> forAll = new ArrayList<>();
    Map<String, List<CheckedPolicy>> ids = new HashMap<>();
    Map<String, List<CheckedPolicy>> roles = new HashMap<>();
    Map<String, List<CheckedPolicy>> principals = new HashMap<>();
    for (CheckedPolicy policy : policies) {
      Policy description = policy.description();
      if (policy.isGlobal()) {
        forAll.add(policy);
      } else {
        attach(policy, Set.of(description.id()), ids);
        attach(policy, description.attachedRoles(), roles);
        attach(policy, description.attachedPrincipals(), principals);
      }
    }
    // All who hold the same policies share one index of them.
    Map<List<CheckedPolicy>, ActionIndex> built = new HashMap<>();
    Function<List<CheckedPolicy>, ActionIndex> build =
        held -> new ActionIndex(held.stream().map(candidates::get).flatMap(List::stream).toList());
    Function<List<CheckedPolicy>, ActionIndex> index = held -> built.computeIfAbsent(held, build);
    this.policies = List.copyOf(policies);
    this.global = index.apply(forAll);
    this.hasAttached = !ids.isEmpty();
    this.byId = Maps.mapValues(ids, held -> indexesOf(held, index));
    this.byRole = Maps.mapValues(roles, held -> indexesOf(held, index));
    this.byPrincipal = Maps.mapValues(principals, held -> indexesOf(held, index));
  }

  /** In how many indexes a policy with this many holders may stand: theirs, and that of its id. */
  static int mostCopies(int holders) {
    return holders > MOST_COPIES ? 1 : 1 + holders;
  }

  private static ActionIndex[] indexesOf(
      List<CheckedPolicy> held, Function<List<CheckedPolicy>, ActionIndex> index) {
    List<CheckedPolicy> together = new ArrayList<>();
    List<ActionIndex> indexes = new ArrayList<>();
    for (CheckedPolicy policy : held) {
      Policy it = policy.description();
      if (it.attachedRoles().size() + it.attachedPrincipals().size() > MOST_COPIES) {
        indexes.add(index.apply(List.of(policy)));
      } else {
        together.add(policy);
      }
    }
    if (!together.isEmpty()) {
      indexes.add(index.apply(together));
    }
    return indexes.toArray(ActionIndex[]::new);
  }

  private static void attach(
      CheckedPolicy policy, Set<String> holders, Map<String, List<CheckedPolicy>> to) {
    holders.forEach(holder -> to.computeIfAbsent(holder, key -> new ArrayList<>()).add(policy));
  }

  /** Indexes the stored policies of one tenant, or of the platform. */
  public static PolicyGroup ofStored(
      String tenantId, List<CheckedPolicy> policies, String version) {
    int layer = tenantId.equals(PolicyPrincipal.PLATFORM_TENANT) ? 1 : 2;
    return new PolicyGroup(
        policies, candidatesOf(policies, new Candidate.Factory(layer, null)), version);
  }

  static Map<CheckedPolicy, List<Candidate>> candidatesOf(
      List<CheckedPolicy> policies, Candidate.Factory factory) {
    Map<CheckedPolicy, List<Candidate>> candidates = new LinkedHashMap<>();
    policies.forEach(policy -> candidates.put(policy, factory.of(policy)));
    return candidates;
  }

  public List<CheckedPolicy> policies() {
    return policies;
  }

  /** Found on first use, which is a refusal. */
  SignInDemands demands() {
    SignInDemands found = demands;
    if (found == null) {
      Set<Expr> trees = Collections.newSetFromMap(new IdentityHashMap<>());
      for (CheckedPolicy policy : policies) {
        trees.add(policy.condition.tree());
        policy.statements.forEach(statement -> trees.add(statement.condition().tree()));
      }
      found = SignInDemands.of(trees);
      demands = found;
    }
    return found;
  }

  /** Merges in the candidates of the policies that apply to the principal. */
  Candidate[] collect(
      PolicyPrincipal principal,
      String key,
      KeyKind kind,
      @Nullable DecisionState state,
      Candidate[] soFar) {
    Candidate[] found = global.collect(key, kind, state, soFar);
    if (!hasAttached) {
      return found;
    }
    found = collect(byId, principal.policies(), key, kind, state, found);
    if (!byRole.isEmpty()) {
      found = collect(byRole, principal.roles(), key, kind, state, found);
    }
    String id = principal.id();
    return id == null || byPrincipal.isEmpty()
        ? found
        : collect(byPrincipal, Set.of(id), key, kind, state, found);
  }

  private static Candidate[] collect(
      Map<String, ActionIndex[]> indexes,
      Set<String> held,
      String key,
      KeyKind kind,
      @Nullable DecisionState state,
      Candidate[] soFar) {
    Merger<Candidate[]> found = new Merger<>(Candidate::merge);
    for (String holder : held) {
      ActionIndex[] own = indexes.get(holder);
      for (int i = 0; own != null && i < own.length; i++) {
        Candidate[] part = own[i].collect(key, kind, state, Candidate.NONE);
        found.add(part.length == 0 ? null : part);
      }
    }
    return Candidate.merge(soFar, Objects.requireNonNullElse(found.result(), Candidate.NONE));
  }
}
