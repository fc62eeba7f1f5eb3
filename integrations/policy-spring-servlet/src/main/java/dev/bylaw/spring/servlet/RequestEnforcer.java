package dev.bylaw.spring.servlet;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Request;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.Verdict;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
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
  private final Readings readings;
  private final SecurityContextHolderStrategy contexts;
  private final AuthenticationTrustResolver trust = new AuthenticationTrustResolverImpl();

  RequestEnforcer(
      PolicyEnforcer enforcer,
      Callers callers,
      Dispatches dispatches,
      Readings readings,
      SecurityContextHolderStrategy contexts) {
    this.enforcer = enforcer;
    this.callers = callers;
    this.dispatches = dispatches;
    this.readings = readings;
    this.contexts = contexts;
  }

  PolicyAuthorizationManager newManager() {
    return new DefaultManager();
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
      authorize(request, history, manager).orThrow();
    }
  }

  /** Answers a chain's rule that hands the dispatch to the policies, with {@code access}. */
  private PolicyResult answerRule(
      HttpServletRequest request, DispatchHistory history, PolicyAuthorizationManager manager) {
    if (dispatches.needDecision(request, history)) {
      // No other rule can lift this refusal, and a returned one would be published a second time.
      return new PolicyResult(authorize(request, history, manager).orThrow(), true);
    }
    if (Dispatches.isRefusedUnidentified(request, history) && !trust.isAuthenticated(sender())) {
      throw new InsufficientAuthenticationException("Authentication is required");
    }
    if (dispatches.areSettled(request, history)) {
      return NOTHING_TO_DECIDE;
    }
    authorize(request, history, manager);
    return Objects.requireNonNull(history.reported);
  }

  /** Returns the refusal for a result that a chain's rule returned, and sees that it is audited. */
  PolicyDeniedException refusal(
      HttpServletRequest request, DispatchHistory history, PolicyResult result) {
    if (!result.equals(history.reported)) {
      authorize(request, history, (sender, secured) -> result);
    }
    Request sent = new ServletRequestView(request, readings.routing());
    return history.verdict instanceof Verdict.Refusal refusal
        ? refusal.toException()
        : enforcer.mode().refusal(result.getDecision(), sent).toException();
  }

  private @Nullable Authentication sender() {
    return contexts.getContext().getAuthentication();
  }

  private Verdict authorize(
      HttpServletRequest request, DispatchHistory history, PolicyAuthorizationManager manager) {
    Authentication sender = sender();
    Request sent = new ServletRequestView(request, readings.routing());
    Attempt attempt =
        manager instanceof DefaultManager
            ? new Attempt.OfRequest(sent, request, readings.of(request))
            : new Attempt.Managed(
                sent,
                request,
                manager.authorize(() -> sender, new RequestAuthorizationContext(request)));
    Verdict verdict = enforcer.authorize(callers.ofRequest(sender, sent), attempt);
    request.setAttribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE, verdict.decision());
    history.verdict = verdict;
    history.reported = new PolicyResult(verdict.decision(), verdict instanceof Verdict.Granted);
    if (verdict instanceof Verdict.Granted) {
      history.admit(request);
    }
    return verdict;
  }

  /**
   * Decides HTTP requests for whoever asks a manager: a chain's own rule, a page, or other code.
   */
  private final class DefaultManager implements PolicyAuthorizationManager {

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the request's own caller is decided once for all.
    public PolicyResult authorize(
        Supplier<? extends @Nullable Authentication> authentication,
        RequestAuthorizationContext context) {
      Authentication sender = orNull(authentication);
      Link link = Link.askedAbout();
      if (link != null) {
        return preview(sender, link);
      }
      DispatchHistory history = DispatchHistory.atRules(context.getRequest());
      if (history != null && sender == sender()) {
        return answerRule(context.getRequest(), history, this);
      }
      List<Request> all = readings.of(context.getRequest());
      return result(enforcer.decide(callers.ofRequest(sender, all.get(0)), all));
    }

    @Override
    public boolean permits(
        Supplier<? extends @Nullable Authentication> authentication,
        RequestAuthorizationContext context) {
      return preview(orNull(authentication), context.getRequest()).isGranted();
    }

    private PolicyResult preview(@Nullable Authentication sender, HttpServletRequest request) {
      List<Request> all = readings.of(request);
      return result(
          enforcer.previews().preview(callers.ofRequest(sender, all.get(0)), all).decision());
    }

    private PolicyResult result(Decision decision) {
      return new PolicyResult(decision, enforcer.mode().lets(decision));
    }

    /** Spring Security's supplier throws in a chain that has {@code anonymous} disabled. */
    private static @Nullable Authentication orNull(
        Supplier<? extends @Nullable Authentication> authentication) {
      try {
        return authentication.get();
      } catch (AuthenticationCredentialsNotFoundException e) {
        return null;
      }
    }
  }
}
