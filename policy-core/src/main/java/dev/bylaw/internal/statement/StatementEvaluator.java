package dev.bylaw.internal.statement;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.VerifyContext;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.statement.Candidate.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides a request or named action from its candidates, in one pass: gates, then denies, then
 * allows. A policy condition without effects is evaluated only for a statement that covers the
 * call, which nobody can tell from evaluating it always.
 */
final class StatementEvaluator {
  private static final Decision IMPLICIT_DENY = Decision.denied("No statement allows this");

  /** The gates that did not come out true, newest first. */
  private record Gate(
      Candidate candidate, Truth truth, @Nullable String cause, @Nullable Gate next) {}

  private StatementEvaluator() {}

  static Decision decide(DecisionState state, Candidate[] candidates) {
    int method = methodOf(state);
    Gate gates = gates(state, candidates);
    // A deny that holds is named before one that is only undecided.
    Decision undecided = null;
    int i = 0;
    for (; i < candidates.length && candidates[i].stage != Stage.ALLOW; i++) {
      Candidate deny = candidates[i];
      if (deny.stage == Stage.DENY && (deny.methods & method) != 0) {
        Truth truth = mayApply(state, deny, covers(state, deny), gates);
        String cause = state.takeCause();
        if (truth == Truth.TRUE) {
          return deny.decision;
        }
        if (truth != Truth.FALSE && undecided == null) {
          undecided = withCause(deny.decision, cause);
        }
      }
    }
    if (undecided != null) {
      return undecided;
    }
    Decision limited = gates == null ? null : firstLimited(state, gates);
    return limited != null ? limited : allow(state, candidates, i, method, gates);
  }

  private static Decision allow(
      DecisionState state, Candidate[] candidates, int from, int method, @Nullable Gate gates) {
    Decision result = IMPLICIT_DENY;
    Decision tried = null;
    for (int i = from; i < candidates.length; i++) {
      Candidate allow = candidates[i];
      // Once the call is allowed, only a limiter can change that. A statement is tried once, with
      // its first target that covers the call, so that its limiter is charged once.
      if ((allow.methods & method) == 0
          || (result.permitted() && !allow.limited)
          || isSame(allow.decision, tried)) {
        continue;
      }
      Truth truth = covers(state, allow);
      if (truth == Truth.TRUE) {
        tried = allow.decision;
        truth = policyCondition(state, allow, gates);
      }
      if (truth == Truth.TRUE) {
        truth = state.evaluate(allow.condition);
      }
      String cause = state.takeCause();
      if (truth == Truth.LIMITED) {
        return rateLimited(allow.decision, cause, state);
      }
      if (truth == Truth.UNDECIDED && allow.limited && state.tenantHasSpentAll()) {
        // Or a caller could get past the limiter by spending the budget before it.
        return withCause(IMPLICIT_DENY, allow.decision.by() + " is undecided: " + cause);
      }
      if (truth == Truth.TRUE && !result.permitted()) {
        result = allow.decision;
      } else if (truth == Truth.UNDECIDED && isSame(result, IMPLICIT_DENY)) {
        result = withCause(result, allow.decision.by() + " is undecided: " + cause);
      }
    }
    return result;
  }

  /** In a survey, undecided means that it depends on the details of the call. */
  static Reach reach(DecisionState state, Candidate[] candidates) {
    int method = methodOf(state);
    Gate gates = gates(state, candidates);
    Truth denied = Truth.FALSE;
    Truth allowed = Truth.FALSE;
    boolean limited = false;
    for (Candidate candidate : candidates) {
      if (candidate.stage == Stage.GATE) {
        limited |= candidate.limited;
      } else if ((candidate.methods & method) != 0) {
        Truth covers = covers(state, candidate);
        Truth truth = mayApply(state, candidate, covers, gates);
        denied = candidate.stage == Stage.DENY ? denied.or(truth) : denied;
        allowed = candidate.stage == Stage.ALLOW ? allowed.or(truth) : allowed;
        limited |= candidate.limited && covers != Truth.FALSE;
      }
    }
    if (denied == Truth.TRUE || allowed == Truth.FALSE) {
      return Reach.NEVER;
    }
    return denied == Truth.FALSE && allowed == Truth.TRUE && !limited
        ? Reach.ALWAYS
        : Reach.SOMETIMES;
  }

  private static int methodOf(DecisionState state) {
    return state.call() instanceof Request request
        ? HttpMethods.bitOf(request.method())
        : HttpMethods.ANY;
  }

  private static @Nullable Gate gates(DecisionState state, Candidate[] candidates) {
    Gate gates = null;
    for (int i = 0; i < candidates.length && candidates[i].stage == Stage.GATE; i++) {
      state.workForTenant(candidates[i].stored);
      Truth truth = state.evaluate(candidates[i].condition);
      String cause = state.takeCause();
      if (truth != Truth.TRUE) {
        gates = new Gate(candidates[i], truth, cause, gates);
      }
    }
    return gates;
  }

  private static Truth covers(DecisionState state, Candidate candidate) {
    // The bounds are the platform's, and come first, so that a tenant has no work outside them.
    state.workForTenant(false);
    Truth covers =
        candidate.outOfBounds == null ? Truth.TRUE : state.evaluate(candidate.outOfBounds).not();
    state.workForTenant(candidate.stored);
    if (covers != Truth.FALSE && (!candidate.exact || state.ignoresPathCase())) {
      covers = covers.and(state.evaluate(candidate.target));
    }
    if (candidate.except != null && covers != Truth.FALSE) {
      covers = covers.and(state.evaluate(candidate.except).not());
    }
    state.setVariables(candidate.target);
    return covers;
  }

  /** Unlike an allow, goes on past what is undecided, in case something later is false. */
  private static Truth mayApply(
      DecisionState state, Candidate candidate, Truth covers, @Nullable Gate gates) {
    Truth truth =
        covers == Truth.FALSE ? covers : covers.and(policyCondition(state, candidate, gates));
    return truth == Truth.FALSE ? truth : truth.and(state.evaluate(candidate.condition));
  }

  private static Truth policyCondition(
      DecisionState state, Candidate candidate, @Nullable Gate gates) {
    Condition condition = candidate.policyCondition;
    if (condition != null) {
      return condition == Condition.ALWAYS ? Truth.TRUE : state.evaluate(condition);
    }
    for (Gate gate = gates; gate != null; gate = gate.next()) {
      if (gate.candidate().policy == candidate.policy) {
        if (gate.cause() != null) {
          state.undecided(gate.cause());
        }
        // The denies of a policy whose limiter is exhausted still apply.
        return gate.truth() == Truth.LIMITED ? Truth.TRUE : gate.truth();
      }
    }
    return Truth.TRUE;
  }

  private static @Nullable Decision firstLimited(DecisionState state, Gate gates) {
    Gate first = null;
    for (Gate gate = gates; gate != null; gate = gate.next()) {
      first = gate.truth() == Truth.LIMITED ? gate : first;
    }
    return first == null ? null : rateLimited(first.candidate().decision, first.cause(), state);
  }

  @SuppressWarnings("ReferenceEquality") // A statement's one decision is its identity.
  static boolean isSame(Decision a, @Nullable Decision b) {
    return a == b;
  }

  private static Decision withCause(Decision d, @Nullable String cause) {
    return new Decision(
        d.outcome(),
        d.policyId(),
        d.rule(),
        d.reason(),
        cause,
        List.of(),
        List.of(),
        d.verifyContext(),
        null);
  }

  private static Decision rateLimited(Decision d, @Nullable String cause, DecisionState state) {
    VerifyContext c = d.verifyContext();
    return new Decision(
        Outcome.RATE_LIMITED,
        d.policyId(),
        d.rule(),
        "The rate limit is reached",
        cause,
        List.of(),
        List.of(),
        c == null
            ? null
            : new VerifyContext(
                c.source(),
                c.policy(),
                c.statementIndex(),
                c.statement(),
                VerifyContext.Result.RATE_LIMITED),
        state.retryAfter());
  }
}
