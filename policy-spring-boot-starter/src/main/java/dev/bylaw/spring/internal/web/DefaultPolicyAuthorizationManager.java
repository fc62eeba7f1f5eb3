package dev.bylaw.spring.internal.web;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.internal.enforce.Callers;
import dev.bylaw.spring.internal.enforce.PolicyEnforcer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;

/** Puts HTTP requests to the enforcer. */
public final class DefaultPolicyAuthorizationManager implements PolicyAuthorizationManager {
  private final PolicyEnforcer enforcer;
  private final Callers callers;

  /** Creates a manager. */
  public DefaultPolicyAuthorizationManager(PolicyEnforcer enforcer, Callers callers) {
    this.enforcer = enforcer;
    this.callers = callers;
  }

  @Override
  public PolicyResult authorize(
      Supplier<? extends @Nullable Authentication> authentication,
      RequestAuthorizationContext context) {
    return enforcer.authorize(
        callers.ofRequest(orNull(authentication)), new ServletRequestView(context.getRequest()));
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
