package dev.bylaw.internal.condition;

/**
 * A node of the condition tree. Call it through {@link DecisionState#evaluate}, which never throws.
 */
@FunctionalInterface
public interface Condition {
  Condition ALWAYS = state -> Truth.TRUE;

  Truth test(DecisionState state);
}
