package dev.bylaw.internal.condition;

/** A node of the condition tree. Call it through {@link Frame#evaluate}, which never throws. */
@FunctionalInterface
public interface Condition {
  Condition ALWAYS = frame -> Truth.TRUE;

  Truth test(Frame frame);
}
