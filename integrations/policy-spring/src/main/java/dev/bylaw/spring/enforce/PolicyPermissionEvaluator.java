package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import java.io.Serializable;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.PermissionEvaluator;
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.authorization.ExpressionAuthorizationDecision;
import org.springframework.security.core.Authentication;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/**
 * Answers {@code hasPermission(#doc, 'doc:edit')} by the policies. In an annotation that lets code
 * run, so it is a decision like any other: a mere preview would never use up a limiter.
 */
public final class PolicyPermissionEvaluator implements PermissionEvaluator {

  private static final String LAST_VERDICT = PolicyPermissionEvaluator.class.getName();

  private final Enforcement enforcement;
  private final boolean previews;

  /** Creates an evaluator whose answers are charged and audited. */
  public PolicyPermissionEvaluator(Enforcement enforcement) {
    this(enforcement, false);
  }

  private PolicyPermissionEvaluator(Enforcement enforcement, boolean previews) {
    this.enforcement = enforcement;
    this.previews = previews;
  }

  /** Returns the evaluator for pages, which takes no permit and audits nothing. */
  public PermissionEvaluator forPages() {
    return new PolicyPermissionEvaluator(enforcement, true);
  }

  @Override
  public boolean hasPermission(
      Authentication caller, @Nullable Object resource, Object permission) {
    CallContext context = enforcement.callers().captureAs(caller);
    if (!(permission instanceof String name)) {
      return refuse(context, permission, "hasPermission takes the name of an action, as text");
    }
    Action action = context.action(name, resource);
    PolicyEnforcer enforcer = enforcement.enforcer();
    return previews
        ? enforcer.previews().permits(context, action)
        : grants(enforcer.authorize(context, new Attempt.OfAction(action, false)));
  }

  /** Never holds: judged by its id alone, a resource would pass every deny on its other fields. */
  @Override
  public boolean hasPermission(
      Authentication caller, Serializable id, String type, Object permission) {
    return refuse(
        enforcement.callers().captureAs(caller),
        permission,
        "hasPermission needs the resource itself, and not its id and type; look it up, as in @PolicyCheck(resource = \"@docs.findById(#id)\")");
  }

  /** Also in audit mode, since no policy has been asked. */
  private boolean refuse(CallContext context, Object permission, String reason) {
    if (!previews) {
      Action action = context.action(String.valueOf(permission), null);
      grants(
          enforcement.enforcer().strict().authorize(context, new Attempt.Denied(action, reason)));
    }
    return false;
  }

  /**
   * Returns the refusal that made an annotation's expression false in this request, since a mere
   * boolean has lost its status, message and step-up. Unless the expression begins with {@code
   * hasPermission}, the refusal may be an earlier one, which will do only for hiding.
   */
  public static @Nullable PolicyDeniedException refusalBehind(AuthorizationDeniedException denied) {
    RequestAttributes request = RequestContextHolder.getRequestAttributes();
    if (request == null
        || !(denied.getAuthorizationResult() instanceof ExpressionAuthorizationDecision result)
        || !(request.getAttribute(LAST_VERDICT, RequestAttributes.SCOPE_REQUEST)
            instanceof Verdict.Refusal last)) {
      return null;
    }
    int at = result.getExpression().getExpressionString().strip().indexOf("hasPermission(");
    return at == 0 || (at > 0 && last.decision().status() != null) ? last.toException() : null;
  }

  private static boolean grants(Verdict verdict) {
    RequestAttributes request = RequestContextHolder.getRequestAttributes();
    try {
      if (request != null) {
        request.setAttribute(LAST_VERDICT, verdict, RequestAttributes.SCOPE_REQUEST);
      }
    } catch (IllegalStateException ended) {
      LogFactory.getLog(PolicyPermissionEvaluator.class)
          .trace("No request is left to answer", ended);
    }
    return verdict instanceof Verdict.Granted;
  }
}
