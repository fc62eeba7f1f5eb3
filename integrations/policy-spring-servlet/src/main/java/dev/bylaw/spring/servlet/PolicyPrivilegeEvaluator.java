package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyAuthorizationManager;
import jakarta.servlet.ServletContext;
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
record PolicyPrivilegeEvaluator(
    WebInvocationPrivilegeEvaluator rules,
    PolicyAuthorizationManager manager,
    Dispatches dispatches,
    WebApplicationContext context,
    String servletPath)
    implements WebInvocationPrivilegeEvaluator {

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
    ServletContext server = Objects.requireNonNull(context.getServletContext());
    Link link;
    try {
      link = new Link(target, authentication, ServletRequestView.currentRequest(), server);
    } catch (IllegalArgumentException badEscape) {
      return false;
    }
    return link.ask(() ->
        policiesAllow(link)
            && rules.isAllowed(contextPath, target.path(), target.method(), authentication));
  }

  private Link.Target target(String method, String uri) {
    String[] parts = uri.split("#", 2)[0].split("\\?", 2);
    String path = parts[0];
    String mvc = (path + "/").startsWith(servletPath + "/") ? servletPath : "";
    return new Link.Target(method, mvc, path, parts.length > 1 ? parts[1] : null);
  }

  private boolean policiesAllow(Link link) {
    return !dispatches.includes(link)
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
