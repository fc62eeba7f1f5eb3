package dev.bylaw;

import java.util.Locale;

/** What a decision comes to, from the most to the least permissive. */
public enum Outcome {
  ALLOW,
  REQUIRE_APPROVAL,
  RATE_LIMITED,
  DENY;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Returns the outcome as policies and suites spell it. */
  @Override
  public String toString() {
    return label;
  }
}
