package dev.bylaw.internal.suite;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.model.Position;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call, with what is expected of it if it is part of a suite.
 *
 * @param name as written, or else the call in brief
 * @param time where the clock moves before the call, if anywhere
 */
public record Case(
    String name,
    Position position,
    PolicyPrincipal principal,
    Call call,
    @Nullable Instant time,
    Expectation expectation) {

  /** What must be true of a decision. Null parts are not checked. */
  public record Expectation(
      @Nullable Outcome outcome,
      @Nullable String by,
      @Nullable String reason,
      @Nullable List<String> warnings,
      @Nullable List<String> appliedRules) {

    /** How the decision differs, one line a difference. */
    List<String> differences(Decision decision) {
      List<String> lines = new ArrayList<>();
      compare("", outcome, decision.outcome(), lines);
      compare("by ", by, decision.by(), lines);
      compare("reason ", reason, decision.reason(), lines);
      compare("warnings ", warnings, decision.warnings(), lines);
      compare("appliedRules ", appliedRules, decision.appliedRules(), lines);
      return lines;
    }

    private static void compare(
        String what, @Nullable Object expected, @Nullable Object actual, List<String> lines) {
      if (expected != null && !expected.equals(actual)) {
        lines.add(
            "expected "
                + what
                + expected
                + ", but got "
                + Objects.requireNonNullElse(actual, "none"));
      }
    }
  }
}
