package dev.bylaw.spring;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.StepUp;
import dev.bylaw.suite.CallSummary;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authorization.AuthorizationDeniedException;

/**
 * The policies refused a call. The message and the {@linkplain #getProperties properties} are safe
 * to show to the caller, be it a person or a model; the {@linkplain #getDecision decision} and what
 * names the call are not.
 */
public class PolicyDeniedException extends AuthorizationDeniedException {
  private static final long serialVersionUID = 1L;

  private final CallSummary call;
  private final transient @Nullable StepUp stepUp;

  /** Creates a refusal whose message the caller may see. */
  public PolicyDeniedException(String message, Decision decision) {
    this(message, decision, null, null);
  }

  /** Creates a refusal that names its call. It keeps neither the request nor the resource. */
  public PolicyDeniedException(
      String message, Decision decision, @Nullable Call call, @Nullable StepUp stepUp) {
    super(message, new PolicyResult(decision, false));
    this.call = call != null ? CallSummary.of(call) : new CallSummary(null, null, null, null, null);
    this.stepUp = stepUp;
  }

  /** The named action or the tool that was refused; null if a request itself was. */
  public final @Nullable String getAction() {
    return call.action();
  }

  /** The request that was refused, or that the action was part of, such as {@code GET /docs/7}. */
  public final @Nullable String getRequest() {
    return call.path() != null ? call.method() + " " + call.path() : null;
  }

  /** The simple name of the refused resource's class. Of a list, it is the refused element's. */
  public final @Nullable String getResourceType() {
    return call.resourceType();
  }

  /** The refused resource's {@code @Id} or {@code id}, if it has one. */
  public final @Nullable String getResourceId() {
    return call.resourceId();
  }

  /** The stronger or fresher sign-in with which the call would be allowed, if there is one. */
  public final @Nullable StepUp getStepUp() {
    return stepUp;
  }

  /** Whether the caller is to be answered as if there were no such thing. */
  public final boolean isNotFound() {
    return getDecision().status() != null;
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
