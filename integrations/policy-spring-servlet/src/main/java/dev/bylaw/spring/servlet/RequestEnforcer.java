package dev.bylaw.spring.servlet;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.authentication.InsufficientAuthenticationException;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;

/**
 * Has each endpoint that a request reaches decided, audited and published once, whether a filter
 * asks or one of a chain's own rules.
 */
final class RequestEnforcer {
  private static final PolicyResult NOTHING_TO_DECIDE =
      new PolicyResult(
          new Decision(Outcome.ALLOW, null, null, null, null, List.of(), List.of(), null, null),
          true);

  private final PolicyEnforcer enforcer;
  private final Callers callers;
  private final Dispatches dispatches;
  private final Routing routing;
  private final SecurityContextHolderStrategy contexts;
  private final AuthenticationTrustResolver trust = new AuthenticationTrustResolverImpl();

  RequestEnforcer(
      PolicyEnforcer enforcer,
      Callers callers,
      Dispatches dispatches,
      Routing routing,
      SecurityContextHolderStrategy contexts) {
    this.enforcer = enforcer;
    this.callers = callers;
    this.dispatches = dispatches;
    this.routing = routing;
    this.contexts = contexts;
  }

  /**
   * Whether the policies stand in for Boot's "sign in" rule. They do so only for anonymous callers:
   * whoever has signed in passes that rule, unless it asks for more, such as a second factor.
   */
  boolean replacesSignIn(HttpServletRequest request) {
    Link link = Link.askedAbout();
    return !trust.isAuthenticated(link != null ? link.sender() : sender())
        && dispatches.areGoverned(link != null ? link : request);
  }

  /** Returns if the dispatch may go on, and else throws the refusal. */
  void enforce(
      HttpServletRequest request, DispatchHistory history, PolicyAuthorizationManager manager) {
    if (dispatches.needDecision(request, history)) {
      require(decide(request, history, manager));
    }
  }

  /** Answers a chain's rule that hands the dispatch to the policies, with {@code access}. */
  PolicyResult answerRule(
      HttpServletRequest request, DispatchHistory history, PolicyAuthorizationManager manager) {
    if (dispatches.needDecision(request, history)) {
      // No other rule can lift this refusal, and a returned one would be published a second time.
      return require(decide(request, history, manager));
    }
    if (Dispatches.isRefusedUnidentified(request, history) && !trust.isAuthenticated(sender())) {
      throw new InsufficientAuthenticationException("Authentication is required");
    }
    return dispatches.areSettled(request, history)
        ? NOTHING_TO_DECIDE
        : decide(request, history, manager);
  }

  /** Returns the refusal for a result that a chain's rule returned, and sees that it is audited. */
  PolicyDeniedException refusal(
      HttpServletRequest request, DispatchHistory history, PolicyResult result) {
    if (!result.equals(history.reported)) {
      report(request, history, sender(), result);
    }
    return enforcer.refusal(result.getDecision());
  }

  @Nullable Authentication sender() {
    return contexts.getContext().getAuthentication();
  }

  private PolicyResult decide(
      HttpServletRequest request, DispatchHistory history, PolicyAuthorizationManager manager) {
    Authentication sender = sender();
    PolicyResult result = manager.authorize(() -> sender, new RequestAuthorizationContext(request));
    report(request, history, sender, result);
    if (result.isGranted()) {
      history.admit(request);
    }
    return result;
  }

  private void report(
      HttpServletRequest request,
      DispatchHistory history,
      @Nullable Authentication sender,
      PolicyResult result) {
    enforcer.report(
        () -> callers.ofRequest(sender), new ServletRequestView(request, routing), request, result);
    request.setAttribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE, result.getDecision());
    history.reported = result;
  }

  private PolicyResult require(PolicyResult result) {
    if (!result.isGranted()) {
      throw enforcer.refusal(result.getDecision());
    }
    return result;
  }
}
