package dev.bylaw.suite;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What must be true of a case's decision. Null parts are not checked. */
record Expectation(
    Case subject,
    @Nullable Outcome outcome,
    @Nullable String by,
    @Nullable String reason,
    @Nullable String message,
    @Nullable Integer status,
    @Nullable List<String> warnings,
    @Nullable List<String> appliedRules) {

  /** Returns how the decision differs, and the steps behind it; null if it is as expected. */
  @Nullable String check(Decision decision, List<Explanation.Step> steps) {
    List<String> lines = new ArrayList<>();
    compare("", outcome, decision.outcome(), lines);
    compare("by ", by, decision.by(), lines);
    compare("reason ", reason, decision.reason(), lines);
    compare("message ", message, decision.message(), lines);
    compare("status ", status, decision.status(), lines);
    compare("warnings ", warnings, decision.warnings(), lines);
    compare("appliedRules ", appliedRules, decision.appliedRules(), lines);
    if (lines.isEmpty()) {
      return null;
    }
    lines.add(CaseWriter.summary(decision));
    for (Explanation.Step step : steps) {
      String verdict = step.matched() ? "matched" : "missed ";
      lines.add(
          "  %s %s %s/%s: %s"
              .formatted(verdict, step.effect(), step.policyId(), step.rule(), step.detail()));
    }
    return String.join("\n", lines);
  }

  private static void compare(
      String what, @Nullable Object expected, @Nullable Object actual, List<String> lines) {
    if (expected != null && !expected.equals(actual)) {
      Object got = Objects.requireNonNullElse(actual, "none");
      lines.add("expected " + what + expected + ", but got " + got);
    }
  }
}
