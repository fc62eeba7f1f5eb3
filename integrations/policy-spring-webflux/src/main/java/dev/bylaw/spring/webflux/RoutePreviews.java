package dev.bylaw.spring.webflux;

import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.RoutedRequest;
import dev.bylaw.spring.http.IncludedPaths;
import dev.bylaw.spring.http.SentPath;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;

/**
 * Tells a guard's {@code reachable} whether the policies would let a request through. It has the
 * address, headers and cookies of the request being served. WebFlux has no way to ask a chain's own
 * rules.
 */
record RoutePreviews(Enforcement enforcement, IncludedPaths included, ReactiveRouting routing)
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
    Request.Builder builder =
        Request.builder(Objects.requireNonNullElse(method, "GET"), uri.split("#", 2)[0])
            .ignoresPathCase(routing.ignoresCase());
    Request current = CallContext.current().request();
    if ((current instanceof RoutedRequest routed ? routed.sent() : current)
        instanceof ExchangeView view) {
      view.lendTo(builder);
    }
    Request link = builder.build();
    if (!included.contains(() -> new SentPath(link.path(), null, null))) {
      return true;
    }
    PolicyEnforcer enforcer = enforcement.enforcer();
    CallContext context = enforcement.callers().ofRequest(authentication, link);
    return enforcer.mode().lets(enforcer.previews().preview(context, List.of(link)).decision());
  }
}
