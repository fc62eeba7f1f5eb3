package dev.bylaw.spring;

import dev.bylaw.Decision;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;

/**
 * Decides HTTP requests by the policies. The starter enforces it after the application's own
 * authorization rules, so there is no need to add it to a filter chain. A bean of this type
 * replaces the default one.
 */
@FunctionalInterface
public interface PolicyAuthorizationManager
    extends AuthorizationManager<RequestAuthorizationContext> {

  /** The request attribute in which a handler finds the request's {@link Decision}. */
  String DECISION_ATTRIBUTE = "dev.bylaw.Decision";

  /** Decides a request. Unlike other managers, this one never abstains. */
  @Override
  PolicyResult authorize(
      Supplier<? extends @Nullable Authentication> authentication,
      RequestAuthorizationContext context);

  /**
   * Tells whether a request would be let through, for a page that asks about a link. Override it if
   * {@link #authorize} takes permits.
   */
  default boolean permits(
      Supplier<? extends @Nullable Authentication> authentication,
      RequestAuthorizationContext context) {
    return authorize(authentication, context).isGranted();
  }
}
