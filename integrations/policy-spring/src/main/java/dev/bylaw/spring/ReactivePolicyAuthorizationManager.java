package dev.bylaw.spring;

import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.authorization.ReactiveAuthorizationManager;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.authorization.AuthorizationContext;
import reactor.core.publisher.Mono;

/**
 * Decides WebFlux requests by the policies. The starter enforces it after the application's own
 * authorization rules, so there is no need to add it to a filter chain. A bean of this type
 * replaces the default one.
 */
@FunctionalInterface
public interface ReactivePolicyAuthorizationManager
    extends ReactiveAuthorizationManager<AuthorizationContext> {

  /**
   * Decides a request. The default manager answers with a {@link PolicyResult}. No answer at all
   * counts as a denial.
   */
  @Override
  Mono<AuthorizationResult> authorize(
      Mono<Authentication> authentication, AuthorizationContext context);
}
