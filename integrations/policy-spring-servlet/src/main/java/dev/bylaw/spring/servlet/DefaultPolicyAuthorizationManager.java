package dev.bylaw.spring.servlet;

import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;

/** Puts HTTP requests to the enforcer. */
final class DefaultPolicyAuthorizationManager implements PolicyAuthorizationManager {
  private final PolicyEnforcer enforcer;
  private final Callers callers;
  private final Readings readings;
  private final RequestEnforcer requests;

  DefaultPolicyAuthorizationManager(
      PolicyEnforcer enforcer, Callers callers, Readings readings, RequestEnforcer requests) {
    this.enforcer = enforcer;
    this.callers = callers;
    this.readings = readings;
    this.requests = requests;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Only the request's own caller is decided once for all.
  public PolicyResult authorize(
      Supplier<? extends @Nullable Authentication> authentication,
      RequestAuthorizationContext context) {
    Authentication sender = orNull(authentication);
    Link link = Link.askedAbout();
    if (link != null) {
      return preview(callers.ofRequest(sender), link);
    }
    DispatchHistory history = DispatchHistory.atRules(context.getRequest());
    return history != null && sender == requests.sender()
        ? requests.answerRule(context.getRequest(), history, this::decide)
        : decide(authentication, context);
  }

  @Override
  public boolean permits(
      Supplier<? extends @Nullable Authentication> authentication,
      RequestAuthorizationContext context) {
    return preview(callers.ofRequest(orNull(authentication)), context.getRequest()).isGranted();
  }

  /** Only decides, for the starter's own filters. */
  PolicyResult decide(
      Supplier<? extends @Nullable Authentication> authentication,
      RequestAuthorizationContext context) {
    Caller caller = callers.ofRequest(orNull(authentication));
    List<Request> all = readings.of(context.getRequest());
    for (int i = 1; i < all.size(); i++) {
      if (!enforcer.preview(caller, all.get(i)).permitted()) {
        PolicyResult result = enforcer.authorize(caller, all.get(i));
        if (!result.getDecision().permitted()) {
          return result;
        }
      }
    }
    return enforcer.authorize(caller, all.get(0));
  }

  private PolicyResult preview(Caller caller, HttpServletRequest request) {
    List<Decision> decisions =
        readings.of(request).stream().map(reading -> enforcer.preview(caller, reading)).toList();
    Decision decision =
        decisions.stream().filter(each -> !each.permitted()).findFirst().orElse(decisions.get(0));
    return new PolicyResult(decision, decision.permitted() || enforcer.settings().auditOnly());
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
