package dev.bylaw.internal.expr;

/** What is known of a value at load. */
public enum Shape {
  ANY,
  SCALAR,
  LIST,
  /** Text that ignores case, and is ordered. */
  RISK_LEVEL,
  /** Text that ignores case. */
  CASELESS;

  public boolean ignoresCase() {
    return this == CASELESS || this == RISK_LEVEL;
  }
}
