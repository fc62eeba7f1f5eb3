package dev.bylaw.spring.gateway;

import dev.bylaw.analysis.Route;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.http.Gateway;
import java.util.Collection;
import java.util.List;
import org.springframework.cloud.gateway.server.mvc.common.MvcUtils;
import org.springframework.cloud.gateway.server.mvc.filter.HttpHeadersFilter;
import org.springframework.http.HttpHeaders;
import org.springframework.web.servlet.function.ServerRequest;

/**
 * What the gateway on Spring MVC needs beside the guard of requests. A filter of headers is the one
 * hook that sees each request after its route's own filters.
 */
public final class MvcGateway implements Gateway, HttpHeadersFilter.RequestHttpHeadersFilter {

  private final Enforcement enforcement;

  /** Creates an instance. */
  public MvcGateway(Enforcement enforcement) {
    this.enforcement = enforcement;
  }

  /** None: they are router functions, which the handler mappings list. */
  @Override
  public List<Route> routes() {
    return List.of();
  }

  @Override
  public HttpHeaders apply(HttpHeaders headers, ServerRequest request) {
    // Only what the policies have decided is theirs to refuse.
    if (request.servletRequest().getAttribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE) != null
        && request.attributes().get(MvcUtils.GATEWAY_ORIGINAL_REQUEST_URL_ATTR)
            instanceof Collection<?> earlier) {
      String fault = Rewritings.faultAmong(earlier, request.uri().getRawPath());
      if (fault != null) {
        Rewritings.refuse(enforcement, fault);
      }
    }
    return headers;
  }
}
