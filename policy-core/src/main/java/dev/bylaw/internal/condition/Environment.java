package dev.bylaw.internal.condition;

import dev.bylaw.Decision;
import java.time.InstantSource;

/** What a decision needs of its engine. */
public interface Environment {
  InstantSource clock();

  /** Decides the named action about which {@code permitted} asks. */
  Decision decide(DecisionState state);

  /** For a condition that is tried by itself, before there are any statements. */
  record Trial(InstantSource clock) implements Environment {
    @Override
    public Decision decide(DecisionState state) {
      return Decision.denied("There are no statements yet");
    }
  }
}
