package dev.bylaw.internal.statement;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Request;
import dev.bylaw.VerifyContext;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.statement.Candidate.Stage;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How statements combine. It decides a request or named action from its candidates, in one pass:
 * gates, then denies, then allows. Explanations listen to it, and analysis runs it on a call of
 * which parts are unknown.
 *
 * <p>A policy condition without effects is evaluated only for a statement that covers the call,
 * which nobody can tell from evaluating it always.
 */
final class StatementEvaluator {
  static final Decision IMPLICIT_DENY = Decision.denied("No statement allows this");

  /** What must hold for a statement to apply, in the order in which it is tested. */
  enum Requirement {
    BOUNDS,
    ACTION,
    EXCEPT,
    POLICY_CONDITION,
    CONDITION
  }

  /** Hears of each test. With one listening, the evaluator goes on after the call is decided. */
  interface Listener {
    void tested(Candidate candidate, Requirement requirement, Truth truth, @Nullable String cause);
  }

  /** The gates that did not come out true, newest first. */
  private record Gate(
      Candidate candidate, Truth truth, @Nullable String cause, @Nullable Gate next) {}

  private StatementEvaluator() {}

  static Decision decide(DecisionState state, Candidate[] candidates, @Nullable Listener listener) {
    int method = methodOf(state);
    Gate gates = gates(state, candidates);
    Decision refusal = null;
    int i = 0;
    for (; i < candidates.length && candidates[i].stage != Stage.ALLOW; i++) {
      Candidate deny = candidates[i];
      if (deny.stage == Stage.DENY && (deny.methods & method) != 0) {
        Truth covers = covers(state, deny, listener);
        Truth truth = state.atBest(applies(state, deny, covers, gates, listener), Truth.FALSE);
        String cause = state.takeCause();
        // A deny that holds is named before one that is only undecided.
        if (truth == Truth.TRUE && listener == null) {
          return deny.decision;
        }
        if (truth != Truth.FALSE && refusal == null) {
          refusal = withCause(deny.decision, cause);
        }
      }
    }
    if (refusal == null && gates != null) {
      refusal = firstLimited(state, gates);
    }
    return refusal != null && listener == null
        ? refusal
        : allow(state, candidates, i, method, gates, listener);
  }

  private static Decision allow(
      DecisionState state,
      Candidate[] candidates,
      int from,
      int method,
      @Nullable Gate gates,
      @Nullable Listener listener) {
    Decision granted = null;
    String undecided = null;
    CheckedStatement tried = null;
    for (int i = from; i < candidates.length; i++) {
      Candidate allow = candidates[i];
      // Once the call is allowed, only a limiter can change that. A statement is tried once, with
      // its first target that covers the call, so that its limiter is charged once.
      if ((allow.methods & method) == 0
          || (granted != null && !allow.limited && listener == null)
          || allow.isOf(tried)) {
        continue;
      }
      Truth covers = covers(state, allow, listener);
      tried = covers == Truth.TRUE ? allow.statement : tried;
      Truth truth = state.atBest(applies(state, allow, covers, gates, listener), Truth.TRUE);
      String cause = state.takeCause();
      if (truth == Truth.LIMITED && listener == null) {
        return rateLimited(allow.decision, cause, state);
      }
      if (truth == Truth.UNDECIDED
          && allow.limited
          && state.tenantHasSpentAll()
          && listener == null) {
        // Or a caller could get past the limiter by spending the budget before it.
        return withCause(IMPLICIT_DENY, allow.decision.by() + " is undecided: " + cause);
      }
      if (truth == Truth.TRUE && granted == null) {
        granted = allow.decision;
      } else if (truth == Truth.UNDECIDED && granted == null && undecided == null) {
        undecided = allow.decision.by() + " is undecided: " + cause;
      }
    }
    return granted != null
        ? granted
        : undecided == null ? IMPLICIT_DENY : withCause(IMPLICIT_DENY, undecided);
  }

  private static int methodOf(DecisionState state) {
    return state.call() instanceof Request request
        ? HttpMethods.bitOf(request.method())
        : HttpMethods.ANY;
  }

  private static @Nullable Gate gates(DecisionState state, Candidate[] candidates) {
    Gate gates = null;
    for (int i = 0; i < candidates.length && candidates[i].stage == Stage.GATE; i++) {
      Truth truth = gate(state, candidates[i]);
      String cause = state.takeCause();
      if (truth != Truth.TRUE) {
        gates = new Gate(candidates[i], truth, cause, gates);
      }
    }
    return gates;
  }

  private static Truth gate(DecisionState state, Candidate gate) {
    Truth exempt = outOfBounds(state, gate);
    Truth truth = exempt == Truth.TRUE ? exempt : state.evaluate(gate.condition);
    if (truth == Truth.UNDECIDED && gate.limited && state.tenantHasSpentAll()) {
      // A limiter that no work is left to reach counts as exhausted.
      return state.limited(Duration.ofSeconds(1));
    }
    return truth == Truth.LIMITED ? truth : truth.or(exempt);
  }

  /** The bounds are the platform's, and come first, so that a tenant has no work outside them. */
  private static Truth outOfBounds(DecisionState state, Candidate candidate) {
    state.workForTenant(false);
    Truth outside =
        candidate.outOfBounds == null ? Truth.FALSE : state.evaluate(candidate.outOfBounds);
    state.workForTenant(candidate.stored);
    return outside;
  }

  private static Truth covers(
      DecisionState state, Candidate candidate, @Nullable Listener listener) {
    Truth covers =
        tell(listener, state, candidate, Requirement.BOUNDS, outOfBounds(state, candidate).not());
    if (covers != Truth.FALSE && (!candidate.exact || state.ignoresPathCase())) {
      covers =
          covers.and(
              tell(
                  listener,
                  state,
                  candidate,
                  Requirement.ACTION,
                  state.evaluate(candidate.target)));
    }
    if (covers != Truth.FALSE && candidate.except != null) {
      covers =
          covers.and(
              tell(
                  listener,
                  state,
                  candidate,
                  Requirement.EXCEPT,
                  state.evaluate(candidate.except).not()));
    }
    state.setVariables(candidate.target);
    return covers;
  }

  private static Truth applies(
      DecisionState state,
      Candidate candidate,
      Truth covers,
      @Nullable Gate gates,
      @Nullable Listener listener) {
    // What is undecided may yet turn out false. To an allow that makes no difference, so it spares
    // its limiters and extensions, unless somebody wants to know.
    boolean thorough =
        candidate.stage == Stage.DENY || listener != null || state.unknowns() != null;
    Truth truth = covers;
    if (truth == Truth.TRUE || (thorough && truth != Truth.FALSE)) {
      Truth policy =
          tell(
              listener,
              state,
              candidate,
              Requirement.POLICY_CONDITION,
              policyCondition(state, candidate, gates));
      // The denies of a policy whose limiter is exhausted still apply.
      truth = policy == Truth.LIMITED ? truth : truth.and(policy);
    }
    if (truth == Truth.TRUE || (thorough && truth != Truth.FALSE)) {
      truth =
          truth.and(
              tell(
                  listener,
                  state,
                  candidate,
                  Requirement.CONDITION,
                  state.evaluate(candidate.condition)));
    }
    return truth;
  }

  private static Truth policyCondition(
      DecisionState state, Candidate candidate, @Nullable Gate gates) {
    if (candidate.policyCondition != null) {
      return state.evaluate(candidate.policyCondition);
    }
    for (Gate gate = gates; gate != null; gate = gate.next()) {
      if (gate.candidate().policy == candidate.policy) {
        if (gate.cause() != null) {
          state.undecided(gate.cause());
        }
        return gate.truth();
      }
    }
    return Truth.TRUE;
  }

  private static Truth tell(
      @Nullable Listener listener,
      DecisionState state,
      Candidate candidate,
      Requirement requirement,
      Truth truth) {
    if (listener != null) {
      listener.tested(candidate, requirement, truth, state.takeCause());
    }
    return truth;
  }

  private static @Nullable Decision firstLimited(DecisionState state, Gate gates) {
    Gate first = null;
    for (Gate gate = gates; gate != null; gate = gate.next()) {
      first = gate.truth() == Truth.LIMITED ? gate : first;
    }
    return first == null ? null : rateLimited(first.candidate().decision, first.cause(), state);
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
