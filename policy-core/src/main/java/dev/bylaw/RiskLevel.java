package dev.bylaw;

import java.util.Locale;

/** How much harm a tool call can do, in rising order. */
public enum RiskLevel {
  LOW,
  MEDIUM,
  HIGH,
  CRITICAL;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Returns the level as policies spell it. */
  @Override
  public String toString() {
    return label;
  }
}
