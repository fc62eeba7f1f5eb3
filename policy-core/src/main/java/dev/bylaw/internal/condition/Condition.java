package dev.bylaw.internal.condition;

/** The code for a test. Call it through {@link DecisionState#evaluate}, which never throws. */
@FunctionalInterface
public interface Condition {
  Condition ALWAYS = state -> Truth.TRUE;

  Truth test(DecisionState state);
}
