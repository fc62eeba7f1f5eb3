package dev.bylaw.internal.condition;

/** What a condition comes to. */
public enum Truth {
  TRUE,
  FALSE,
  /** It cannot be told. Grants nothing, and lets a restriction apply. */
  UNDECIDED,
  /** A rate limiter is exhausted. Ends the condition at once, so no later limiter is charged. */
  LIMITED;

  public static Truth of(boolean value) {
    return value ? TRUE : FALSE;
  }

  public Truth not() {
    return this == TRUE ? FALSE : this == FALSE ? TRUE : this;
  }

  public Truth and(Truth other) {
    return this == FALSE || other == TRUE ? this : other;
  }

  public Truth or(Truth other) {
    return this == TRUE || other == FALSE ? this : other;
  }
}
