package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyAuthorizationManager;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.security.config.BeanIds;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.FilterChainProxy;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.web.context.WebApplicationContext;

/**
 * Tells a page whether a link would be let through: by the policies, and by the chain's own rules.
 * Nothing is charged or audited.
 */
final class PolicyPrivilegeEvaluator implements WebInvocationPrivilegeEvaluator {
  private final WebInvocationPrivilegeEvaluator rules;
  private final PolicyAuthorizationManager manager;
  private final IncludedPaths included;
  private final WebApplicationContext context;
  private final String servletPath;

  PolicyPrivilegeEvaluator(
      WebInvocationPrivilegeEvaluator rules,
      PolicyAuthorizationManager manager,
      IncludedPaths included,
      WebApplicationContext context,
      String servletPath) {
    this.rules = rules;
    this.manager = manager;
    this.included = included;
    this.context = context;
    this.servletPath = servletPath;
  }

  @Override
  public boolean isAllowed(String uri, @Nullable Authentication authentication) {
    return isAllowed("", uri, null, authentication);
  }

  @Override
  public boolean isAllowed(
      String contextPath,
      String uri,
      @Nullable String method,
      @Nullable Authentication authentication) {
    Link.Target target = target(Objects.requireNonNullElse(method, "GET"), uri);
    Link link;
    try {
      link =
          new Link(
              target,
              authentication,
              ServletRequestView.currentRequest(),
              Objects.requireNonNull(context.getServletContext()));
    } catch (IllegalArgumentException badEscape) {
      return false;
    }
    return link.ask(
        () ->
            policiesAllow(link)
                && rules.isAllowed(contextPath, target.path(), target.method(), authentication));
  }

  private Link.Target target(String method, String uri) {
    String[] parts = uri.split("#", 2)[0].split("\\?", 2);
    String path = parts[0];
    return new Link.Target(
        method,
        (path + "/").startsWith(servletPath + "/") ? servletPath : "",
        path,
        parts.length > 1 ? parts[1] : null);
  }

  private boolean policiesAllow(Link link) {
    return !included.contains(link)
        || manager.permits(
            () -> isAuthenticatedByAChain(link) ? link.sender() : null,
            new RequestAuthorizationContext(link));
  }

  /** A request that is ignored, or that no chain matches, is decided as anonymous. */
  private boolean isAuthenticatedByAChain(Link link) {
    return !(context.getBean(BeanIds.SPRING_SECURITY_FILTER_CHAIN) instanceof FilterChainProxy all)
        || all.getFilterChains().stream()
            .filter(chain -> chain.matches(link))
            .findFirst()
            .filter(chain -> !chain.getFilters().isEmpty())
            .isPresent();
  }
}
