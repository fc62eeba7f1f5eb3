package dev.bylaw.spring;

import dev.bylaw.Decision;
import java.util.Map;
import org.springframework.security.authorization.AuthorizationDeniedException;

/**
 * The policies refused a call. The message and the {@linkplain #getProperties properties} are safe
 * to show to the caller, be it a person or a model; the {@linkplain #getDecision decision} is not.
 */
public class PolicyDeniedException extends AuthorizationDeniedException {
  private static final long serialVersionUID = 1L;

  /** Creates a refusal whose message the caller may see. */
  public PolicyDeniedException(String message, Decision decision) {
    super(message, new PolicyResult(decision, false));
  }

  /** The decision, with the rule and reason behind it. */
  public final Decision getDecision() {
    return ((PolicyResult) getAuthorizationResult()).getDecision();
  }

  /** Further members of the HTTP problem detail, such as {@code approvalId}. None by default. */
  public Map<String, Object> getProperties() {
    return Map.of();
  }
}
