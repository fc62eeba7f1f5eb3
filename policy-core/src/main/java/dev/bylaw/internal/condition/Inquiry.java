package dev.bylaw.internal.condition;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.object.ObjectReader;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The questions that {@code permitted} puts within one decision. A definite answer is kept, so that
 * a folder which many ways lead to is judged once. An undecided one is not, since it may be owed to
 * the way by which it was reached.
 */
final class Inquiry {
  private static final int MOST_LEVELS = 32;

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

  /** A question that is still being answered is undecided. */
  private final Map<Question, Truth> answers = new HashMap<>();

  private int level;

  /** What left the innermost question undecided, and with it those around it. */
  private @Nullable String cause;

  static Condition permitted(String action, Operand resource) {
    return state -> {
      Object value = resource.value(state);
      if (value instanceof Operand.Unknown || ObjectReader.items(value) != null) {
        return resource.undecided(state, value, "one resource; ask of each item with any or all");
      }
      return value == null ? Truth.FALSE : state.inquiry().ask(state, new Question(action, value));
    };
  }

  private Truth ask(DecisionState state, Question question) {
    state.work().spend(QUESTION);
    Truth truth = answers.get(question);
    cause = truth == Truth.UNDECIDED ? "it leads back to itself" : null;
    if (truth == null && level == MOST_LEVELS) {
      cause = "it passes the limit of 32 levels";
      truth = Truth.UNDECIDED;
    } else if (truth == null) {
      truth = answer(state, question);
    }
    return truth == Truth.UNDECIDED
        ? state.undecided("permitted('" + question.action + "') cannot be told, as " + cause)
        : truth;
  }

  private Truth answer(DecisionState state, Question question) {
    answers.put(question, Truth.UNDECIDED);
    level++;
    Decision decision;
    try {
      decision = state.decideWithin(question.action, question.resource);
    } finally {
      level--;
      answers.remove(question);
    }
    if (decision.permitted() || (decision.outcome() == Outcome.DENY && decision.cause() == null)) {
      cause = null;
      answers.put(question, Truth.of(decision.permitted()));
      return Truth.of(decision.permitted());
    }
    if (cause == null) {
      cause = decision.outcome() == Outcome.DENY ? decision.cause() : "its rate limit is reached";
    }
    return Truth.UNDECIDED;
  }
}
