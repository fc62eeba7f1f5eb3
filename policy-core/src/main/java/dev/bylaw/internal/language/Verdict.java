package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.ConditionSummary;
import org.jspecify.annotations.Nullable;

/** What a condition came to, with words for an explanation. */
public record Verdict(Truth truth, String detail) {

  /** Evaluates a condition, which the words call by the given name. */
  public static Verdict of(DecisionState state, CheckedCondition condition, String name) {
    state.takeCause();
    Truth truth = state.evaluate(condition.condition());
    return of(truth, state.takeCause(), condition, name);
  }

  /** Describes a condition that has been evaluated. */
  public static Verdict of(
      Truth truth, @Nullable String cause, CheckedCondition condition, String name) {
    ConditionSummary summary = condition.summary();
    if (summary == null) {
      return new Verdict(truth, "it covers the call, and has no condition");
    }
    String result =
        switch (truth) {
          case TRUE -> " holds";
          case FALSE -> " is false";
          case UNDECIDED -> " is undecided, as " + cause;
          case LIMITED -> " is past its rate limit";
        };
    return new Verdict(truth, name + result + ": " + Messages.shorten(summary.text()));
  }
}
