package dev.bylaw.internal.condition;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.support.Work;
import dev.bylaw.object.ObjectReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The questions that {@code permitted} puts within one decision. Answers are kept, so that a folder
 * which many ways lead to is not judged for each. An undecided answer may be owed to the way by
 * which it was reached, so it is kept only for as long as that can make no difference.
 */
final class Inquiry {
  private static final int MOST_LEVELS = Operator.Permitted.MOST_LEVELS;

  /** What it costs to put a question, apart from the conditions that answer it. */
  private static final int QUESTION = 256;

  /** An entity's own {@code equals} may load it, or call two rows the same. */
  private record Question(String action, Object resource) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Question it && action.equals(it.action) && resource == it.resource;
    }

    @Override
    public int hashCode() {
      return action.hashCode() + System.identityHashCode(resource);
    }
  }

  /**
   * Why a question was undecided at some level, and so at any deeper one.
   *
   * @param payer the budget that it had, which may have been too small
   */
  private record Undecided(int level, Work payer, String cause) {}

  final DecisionState outermost;
  private final Map<Question, Boolean> answers = new HashMap<>();
  private final Map<Question, Undecided> doubts = new HashMap<>();

  /** The questions that are being answered, and whether each has been met again on its way. */
  private final Map<Question, Boolean> open = new HashMap<>();

  /** What left the innermost question undecided, and with it those around it. */
  private @Nullable String cause;

  Inquiry(DecisionState outermost) {
    this.outermost = outermost;
  }

  static Condition permitted(String action, Operand resource) {
    boolean sent = resource.isClaim || resource.node.comesFrom(Expr.Name.ARGUMENTS);
    boolean part = resource.node.comesFrom(Expr.Name.RESOURCE);
    return state -> {
      Object value = resource.value(state);
      if (value instanceof Operand.Unknown || ObjectReader.items(value) != null) {
        return resource.undecided(state, value, "one resource; ask of each item with any or all");
      }
      return value == null
          ? Truth.FALSE
          : state
              .inquiry()
              .ask(state, new Question(action, value), sent || (part && state.resourceWasSent));
    };
  }

  private Truth ask(DecisionState state, Question question, boolean sent) {
    state.work().spend(QUESTION);
    Undecided doubt = doubts.get(question);
    cause = null;
    if (open.replace(question, true) != null) {
      cause = "it leads back to itself";
    } else if (doubt != null && doubt.level <= open.size() && doubt.payer.equals(state.work())) {
      cause = doubt.cause;
    } else if (open.size() == MOST_LEVELS) {
      cause = "it passes the limit of 32 levels";
    } else if (!answers.containsKey(question)) {
      answer(state, question, sent);
    }
    return cause == null
        ? Truth.of(answers.getOrDefault(question, false))
        : state.undecided("permitted('" + question.action + "') cannot be told, as " + cause);
  }

  private void answer(DecisionState state, Question question, boolean sent) {
    open.put(question, false);
    Decision decision;
    boolean wasAssumed;
    try {
      decision = state.environment().decide(state.within(question.action, question.resource, sent));
    } finally {
      wasAssumed = Boolean.TRUE.equals(open.remove(question));
    }
    boolean denied = decision.outcome() == Outcome.DENY;
    if (decision.permitted() || (denied && decision.cause() == null)) {
      cause = null;
      answers.put(question, decision.permitted());
      doubts.remove(question);
      if (wasAssumed) {
        doubts.clear();
      }
    } else {
      String own = denied ? String.valueOf(decision.cause()) : "its rate limit is reached";
      cause = cause != null ? cause : own;
      doubts.put(question, new Undecided(open.size(), state.work(), cause));
    }
  }
}
