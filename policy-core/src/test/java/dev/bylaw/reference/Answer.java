package dev.bylaw.reference;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a decision on which engine and model must agree. */
record Answer(
    Outcome outcome, @Nullable String by, List<String> warnings, List<String> appliedRules) {

  Answer(Outcome outcome, @Nullable String by) {
    this(outcome, by, List.of(), List.of());
  }

  static Answer of(Decision decision) {
    return new Answer(
        decision.outcome(), decision.by(), decision.warnings(), decision.appliedRules());
  }
}
