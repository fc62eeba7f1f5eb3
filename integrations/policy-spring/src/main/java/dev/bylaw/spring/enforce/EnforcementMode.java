package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;

/**
 * What follows from a decision: whether the call runs, and what a refused caller is told.
 *
 * @param auditOnly whether to refuse nothing
 * @param exposeReasons whether a refusal tells the caller its rule and reason
 */
public record EnforcementMode(boolean auditOnly, boolean exposeReasons) {

  /** Whether a call with this decision runs at once. */
  public boolean lets(Decision decision) {
    return auditOnly || decision.permitted();
  }

  /** Returns the refusal for a decision. */
  public Verdict.Refused refusal(Decision decision) {
    return new Verdict.Refused(decision, message(decision));
  }

  String message(Decision decision) {
    String summary =
        switch (decision.outcome()) {
          case RATE_LIMITED -> "Too many requests";
          case REQUIRE_APPROVAL -> "Approval required";
          case ALLOW, DENY -> "Access denied";
        };
    return summary
        + (exposeReasons && decision.reason() != null ? ": " + decision.reason() : "")
        + (exposeReasons && decision.by() != null ? " (" + decision.by() + ")" : "");
  }
}
