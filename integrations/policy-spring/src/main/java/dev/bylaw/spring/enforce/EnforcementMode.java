package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import java.util.Objects;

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

  /** Returns the refusal of a call that no other sign-in would get through. */
  public Verdict.Refused refusal(Decision decision, Call call) {
    return new Verdict.Refused(decision, message(decision), call, null);
  }

  String message(Decision decision) {
    if (decision.status() != null) {
      // Even exposed reasons would give away what the status is there to hide.
      return Objects.requireNonNullElse(decision.message(), "Not found");
    }
    String summary =
        switch (decision.outcome()) {
          case RATE_LIMITED -> "Too many requests";
          case REQUIRE_APPROVAL -> "Approval required";
          case ALLOW, DENY -> "Access denied";
        };
    return Objects.requireNonNullElse(decision.message(), summary)
        + (exposeReasons && decision.reason() != null ? ": " + decision.reason() : "")
        + (exposeReasons && decision.by() != null ? " (" + decision.by() + ")" : "");
  }
}
