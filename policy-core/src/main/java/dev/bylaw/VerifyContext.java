package dev.bylaw;

import dev.bylaw.model.Policy;
import dev.bylaw.model.Statement;

/** The statement that decided a request or named action. There is none for an implicit deny. */
public record VerifyContext(
    Source source, Policy policy, int statementIndex, Statement statement, Result result) {

  /** Why the policy applied to the caller. */
  public enum Source {
    /** It applies to everyone, or everyone of its tenant. */
    GLOBAL,
    /** The caller holds it, or it is attached to the caller. */
    PRINCIPAL
  }

  /** What the statement said. */
  public enum Result {
    ALLOW,
    EXPLICIT_DENY,
    /** The statement would allow the call, but its rate limiter is exhausted. */
    RATE_LIMITED
  }

  /** Names the statement without printing its whole policy. */
  @Override
  public String toString() {
    return result + " by statement " + statementIndex + " of " + source + " policy " + policy.id();
  }
}
