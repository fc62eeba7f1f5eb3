package dev.bylaw.spring;

import dev.bylaw.Decision;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authorization.AuthorizationDecision;

/** A decision as Spring Security sees it, in authorization events and exceptions. */
public final class PolicyResult extends AuthorizationDecision {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Decision decision;

  /**
   * Creates a result.
   *
   * @param granted whether the call goes on, as it also does in audit mode or once it is approved
   */
  public PolicyResult(Decision decision, boolean granted) {
    super(granted);
    this.decision = decision;
  }

  /** The engine's decision. It is for operators, so it does not survive serialization. */
  public Decision getDecision() {
    return decision != null ? decision : Decision.denied("The decision was not serialized");
  }

  /** Names no rule or reason. */
  @Override
  public String toString() {
    return "PolicyResult[granted=" + isGranted() + "]";
  }
}
