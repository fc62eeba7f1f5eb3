package dev.bylaw.reference;

/** What a condition comes to. */
enum Truth {
  TRUE,
  FALSE,
  UNDECIDED,
  /** A limiter has no permit left, which ends its condition at once. */
  EXHAUSTED;

  static Truth of(boolean value) {
    return value ? TRUE : FALSE;
  }

  Truth not() {
    return this == TRUE ? FALSE : this == FALSE ? TRUE : this;
  }
}
