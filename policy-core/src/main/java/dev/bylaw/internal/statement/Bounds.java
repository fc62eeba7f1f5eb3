package dev.bylaw.internal.statement;

import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Logic;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the platform lets tenants' stored policies grant, and keeps them from denying. The bounds
 * are applied to each call, so they hold for policies that were stored under other bounds, or none.
 */
public final class Bounds {
  private final Actions mayGrant;
  private final Actions mayNotDeny;
  private final Condition ofAllows;
  private final Condition ofDenies;

  /** A limiter refuses calls too, so nothing that holds one has a say where denies have none. */
  private final Condition either;

  /** Takes two policies, whose allows list the actions. */
  public Bounds(CheckedPolicy mayGrant, CheckedPolicy mayNotDeny) {
    this.mayGrant = new Actions(mayGrant);
    this.mayNotDeny = new Actions(mayNotDeny);
    this.ofAllows = this::silencesAllows;
    this.ofDenies = this::silencesDenies;
    this.either = Logic.anyOf(List.of(ofAllows, ofDenies));
  }

  private Truth silencesAllows(DecisionState state) {
    DecisionState outer = served(state);
    Truth own = mayGrant.test(state).not();
    return outer == null ? own : own.or(mayGrant.test(outer).not()).or(mayNotDeny.test(outer));
  }

  /**
   * Negated, a deny would grant, so where a tenant may not grant it leaves the answer undecided.
   */
  private Truth silencesDenies(DecisionState state) {
    DecisionState outer = served(state);
    Truth silent =
        outer == null ? mayNotDeny.test(state) : mayNotDeny.test(state).or(mayNotDeny.test(outer));
    return outer == null || silent == Truth.TRUE || mayGrant.test(outer) == Truth.TRUE
        ? silent
        : state.undecided("a stored policy denies it");
  }

  /** The decision for which {@code permitted} asks, whose bounds hold too. Tools have none. */
  private static @Nullable DecisionState served(DecisionState state) {
    DecisionState outer = state.outermost();
    return outer == null || outer.call() instanceof ToolCall ? null : outer;
  }

  /** Returns the policy, made silent on the calls that are out of bounds. */
  public CheckedPolicy confine(CheckedPolicy policy) {

    CheckedCondition own = policy.condition;
    List<CheckedStatement> statements = new ArrayList<>();
    for (CheckedStatement it : policy.statements) {
      Condition outOfBounds =
          it.denies() ? ofDenies : own.limited() || it.condition().limited() ? either : ofAllows;
      statements.add(
          new CheckedStatement(
              it.description(), it.targets(), it.except(), it.condition(), outOfBounds));
    }
    return new CheckedPolicy(
        policy.description(), own, List.copyOf(statements), own.limited() ? mayNotDeny : null);
  }

  /** Reports each allow that reaches past the bounds, and each deny that could never apply. */
  public void check(CheckedPolicy policy, Problems problems) {
    Work work = new Work();
    Map<String, String> known = Map.of("tenantId", StatementPlan.tenantOf(policy.description()));
    for (CheckedStatement statement : policy.statements) {
      for (Target target : statement.targets()) {
        if (statement.denies()
            ? mayNotDeny.include(target, known, work)
            : !mayGrant.include(target, known, work)) {
          String action = Messages.quote(target.description().toString());
          problems.slip(
              Problems.Slip.OUT_OF_BOUNDS,
              statement.description().position(),
              statement.denies()
                  ? "a tenant may not deny " + action
                  : action + " reaches past what a tenant may grant, which is " + mayGrant);
        }
      }
    }
  }

  /** Whether a call is among some actions. */
  private static final class Actions implements Condition {
    private final List<Target> targets;
    private final ActionIndex index;

    Actions(CheckedPolicy policy) {
      this.targets =
          policy.statements.stream().flatMap(statement -> statement.targets().stream()).toList();
      this.index = new ActionIndex(new Candidate.Factory(0, null).of(policy));
    }

    @Override
    public Truth test(DecisionState state) {
      String key = KeyKind.textOf(state);
      Truth found = Truth.FALSE;
      for (Candidate candidate :
          key == null
              ? Candidate.NONE
              : index.collect(key, KeyKind.of(state), null, Candidate.NONE)) {
        found = found.or(candidate.target.test(state));
      }
      return found;
    }

    /** An extension's action cannot be looked into, so it counts as everything. */
    boolean include(Target target, Map<String, String> known, Work work) {
      if (!(target instanceof Target.Http http)) {
        return targets.stream().anyMatch(wide -> wide.includes(target, known, work));
      }
      int methods = 0;
      for (Target wide : targets) {
        if (wide instanceof Target.Http route) {
          methods |= route.pattern().includes(http.pattern(), known, work) ? route.methods() : 0;
        } else if (wide.includes(target, known, work)) {
          return true;
        }
      }
      return (http.methods() & ~methods) == 0;
    }

    @Override
    public String toString() {
      return targets.isEmpty()
          ? "nothing"
          : Messages.shorten(targets.stream().map(Target::description).toList().toString());
    }
  }
}
