package dev.bylaw.spring.servlet;

import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;

/** Decides HTTP requests for whoever asks a manager: a chain's own rule, a page, or other code. */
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
      return preview(sender, link);
    }
    DispatchHistory history = DispatchHistory.atRules(context.getRequest());
    if (history != null && sender == requests.sender()) {
      return requests.answerRule(context.getRequest(), history, this);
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

  Readings readings() {
    return readings;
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
