package dev.bylaw.internal.statement;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.VerifyContext;
import dev.bylaw.VerifyContext.Result;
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
  static final StatementEvaluator SILENT = new StatementEvaluator(null);

  /** What must hold for a statement to apply, in the order in which it is tested. */
  enum Requirement {
    BOUNDS,
    ACTION,
    EXCEPT,
    POLICY_CONDITION,
    CONDITION
  }

  /**
   * Hears of each test. With one listening, the evaluator goes on to the end, and its decision is
   * void.
   */
  interface Listener {
    void tested(Candidate candidate, Requirement requirement, Truth truth, @Nullable String cause);
  }

  /** The gates that did not come out true, newest first. */
  private record Gate(
      Candidate candidate, Truth truth, @Nullable String cause, @Nullable Gate next) {}

  private final @Nullable Listener listener;

  StatementEvaluator(@Nullable Listener listener) {
    this.listener = listener;
  }

  Decision decide(DecisionState state, Candidate[] candidates) {
    int method = HttpMethods.of(state.call());
    if (state.isNested()) {
      // Each question of permitted pays for its candidates, even for those without a condition.
      state.workForTenant(false);
      state.spendOnNodes(candidates.length);
    }
    return candidates.length == 0 || candidates[0].is(Stage.ALLOW)
        ? allow(state, candidates, 0, method, null)
        : refuseOrAllow(state, candidates, method);
  }

  private Decision refuseOrAllow(DecisionState state, Candidate[] candidates, int method) {
    Gate gates = null;
    int i = 0;
    Gate limited = null;
    for (; i < candidates.length && candidates[i].is(Stage.GATE); i++) {
      Truth truth = gate(state, candidates[i]);
      String cause = state.takeCause();
      if (truth != Truth.TRUE) {
        gates = new Gate(candidates[i], truth, cause, gates);
        limited = limited == null && truth == Truth.LIMITED ? gates : limited;
      }
    }
    Decision refusal = null;
    Decision hiding = null;
    boolean holds = false;
    for (; i < candidates.length && candidates[i].is(Stage.DENY); i++) {
      Candidate deny = candidates[i];
      // Once a deny holds, all that is left to ask is whether another one hides the refusal.
      boolean moot = holds && (hiding != null || !deny.hides) && listener == null;
      if ((deny.methods & method) == 0 || moot) {
        continue;
      }
      Truth truth = state.atBest(applies(state, deny, covers(state, deny), gates), Truth.FALSE);
      String cause = state.takeCause();
      // A deny that holds is named before one that is only undecided.
      if (truth == Truth.TRUE ? !holds : truth != Truth.FALSE && refusal == null) {
        holds = truth == Truth.TRUE;
        refusal = holds ? deny.decision : withCause(deny.decision, cause);
      }
      hiding = hiding == null && deny.hides && truth != Truth.FALSE ? deny.decision : hiding;
    }
    if (refusal != null && hiding != null && refusal.status() == null) {
      // Another deny's 403 or message would give away what this one is there to hide.
      refusal = refusal.withReply(hiding.message(), hiding.status());
    }
    if (state.isNested() && refusal != null && !holds && limited == null) {
      // If nothing could allow the call, the answer does not turn on the deny that is undecided.
      Decision otherwise = allow(state, candidates, i, method, gates);
      return otherwise.equals(IMPLICIT_DENY) ? otherwise : refusal;
    }
    if (refusal == null && limited != null) {
      refusal = rateLimited(state, limited.candidate, limited.cause);
    }
    return refusal != null && listener == null
        ? refusal
        : allow(state, candidates, i, method, gates);
  }

  @SuppressWarnings("ReferenceEquality") // Each statement has a decision of its own.
  private Decision allow(
      DecisionState state, Candidate[] candidates, int from, int method, @Nullable Gate gates) {
    Decision granted = null;
    String undecided = null;
    Decision tried = null;
    for (int i = from; i < candidates.length; i++) {
      Candidate allow = candidates[i];
      // Once the call is allowed, only a limiter can change that. A statement is tried once, with
      // its first target that covers the call, so that its limiter is charged once.
      boolean moot = granted != null && !allow.limited && listener == null;
      if ((allow.methods & method) == 0 || moot || allow.decision == tried) {
        continue;
      }
      Truth covers = covers(state, allow);
      tried = covers == Truth.TRUE ? allow.decision : tried;
      Truth truth = state.atBest(applies(state, allow, covers, gates), Truth.TRUE);
      String cause = state.takeCause();
      if (truth == Truth.LIMITED && listener == null) {
        return rateLimited(state, allow, cause);
      }
      if (missedLimiter(state, allow, truth) && listener == null) {
        return withCause(IMPLICIT_DENY, allow.decision.by() + " is undecided: " + cause);
      }
      if (truth == Truth.TRUE && granted == null) {
        granted = allow.decision;
      } else if (truth == Truth.UNDECIDED && granted == null && undecided == null) {
        undecided = allow.decision.by() + " is undecided: " + cause;
      }
    }
    if (granted != null) {
      return granted;
    }
    return undecided == null ? IMPLICIT_DENY : withCause(IMPLICIT_DENY, undecided);
  }

  private Truth gate(DecisionState state, Candidate gate) {
    Truth exempt = outOfBounds(state, gate);
    Truth truth = exempt == Truth.TRUE ? exempt : state.evaluate(gate.condition);
    if (missedLimiter(state, gate, truth)) {
      return state.limited(Duration.ofSeconds(1));
    }
    return truth == Truth.LIMITED ? truth : truth.or(exempt);
  }

  /** That refuses the call, or a caller could get past a limiter by spending the budget first. */
  private boolean missedLimiter(DecisionState state, Candidate candidate, Truth truth) {
    return truth == Truth.UNDECIDED && candidate.limited && state.tenantHasSpentAll();
  }

  /** The bounds are the platform's, and come first, so that a tenant has no work outside them. */
  private Truth outOfBounds(DecisionState state, Candidate it) {
    state.workForTenant(false);
    Truth outside = it.outOfBounds == null ? Truth.FALSE : state.evaluate(it.outOfBounds);
    state.workForTenant(it.stored);
    return outside;
  }

  Truth covers(DecisionState state, Candidate it) {
    Truth covers = tell(state, it, Requirement.BOUNDS, outOfBounds(state, it).not());
    if (covers != Truth.FALSE && (!it.exact || state.ignoresPathCase())) {
      covers = covers.and(tell(state, it, Requirement.ACTION, state.evaluate(it.target)));
    }
    if (covers != Truth.FALSE && it.except != null) {
      covers = covers.and(tell(state, it, Requirement.EXCEPT, state.evaluate(it.except).not()));
    }
    state.setVariables(it.target);
    return covers;
  }

  private Truth applies(DecisionState state, Candidate it, Truth covers, @Nullable Gate gates) {
    Truth truth = covers;
    if (goesOn(state, it, truth)) {
      Truth policy =
          tell(state, it, Requirement.POLICY_CONDITION, policyCondition(state, it, gates));
      // The denies of a policy whose limiter is exhausted still apply.
      truth = policy == Truth.LIMITED ? truth : truth.and(policy);
    }
    if (!goesOn(state, it, truth)) {
      return truth;
    }
    Truth own = tell(state, it, Requirement.CONDITION, state.evaluate(it.condition));
    // A decision would not have come to this limiter.
    return own == Truth.LIMITED && truth == Truth.UNDECIDED ? truth : truth.and(own);
  }

  /**
   * What is undecided may yet turn out false. To an allow that makes no difference, so it spares
   * its limiters and extensions, unless somebody wants to know.
   */
  private boolean goesOn(DecisionState state, Candidate it, Truth truth) {
    return truth == Truth.UNDECIDED
        ? it.is(Stage.DENY) || listener != null || state.unknowns() != null || state.isNested()
        : truth == Truth.TRUE;
  }

  private Truth policyCondition(DecisionState state, Candidate it, @Nullable Gate gates) {
    if (it.policyCondition != null) {
      return state.evaluate(it.policyCondition);
    }
    for (Gate gate = gates; gate != null; gate = gate.next) {
      if (gate.candidate.policy == it.policy) {
        if (gate.cause != null) {
          state.undecided(gate.cause);
        }
        return gate.truth;
      }
    }
    return Truth.TRUE;
  }

  private Truth tell(
      DecisionState state, Candidate candidate, Requirement requirement, Truth truth) {
    if (listener != null) {
      listener.tested(candidate, requirement, truth, state.takeCause());
    }
    return truth;
  }

  private static Decision withCause(Decision d, @Nullable String cause) {
    List<String> none = List.of();
    return new Decision(
        d.outcome(),
        d.policyId(),
        d.rule(),
        d.reason(),
        cause,
        none,
        none,
        d.verifyContext(),
        null,
        d.version(),
        d.message(),
        d.status(),
        List.of());
  }

  private Decision rateLimited(DecisionState state, Candidate by, @Nullable String cause) {
    VerifyContext c = by.decision.verifyContext();
    VerifyContext context =
        c == null
            ? null
            : new VerifyContext(
                c.source(), c.policy(), c.statementIndex(), c.statement(), Result.RATE_LIMITED);
    String policy = by.policy.description().id();
    String reason = "The rate limit is reached";
    List<String> none = List.of();
    Duration wait = state.retryAfter();
    return new Decision(
        Outcome.RATE_LIMITED, policy, by.decision.rule(), reason, cause, none, none, context, wait);
  }
}
