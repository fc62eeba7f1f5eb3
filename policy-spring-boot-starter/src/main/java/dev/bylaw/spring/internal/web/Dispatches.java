package dev.bylaw.spring.internal.web;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.WebAttributes;
import org.springframework.web.cors.CorsUtils;

/**
 * Tells which of a request's dispatches the policies decide. Each endpoint that a request reaches
 * is decided once; what only finishes the response (an error page, a view, the end of an async
 * request) is not decided at all.
 */
public final class Dispatches {
  private static final String ADMITTED = Dispatches.class.getName() + ".ADMITTED";

  private final IncludedPaths included;
  private final Routing routing;

  /** The targets that a request has been let through to, latest first. */
  private record Admitted(
      String method, String uri, @Nullable String query, @Nullable Admitted earlier) {

    boolean covers(HttpServletRequest request) {
      return (uri.equals(ServletRequestView.uri(request))
              && method.equals(request.getMethod())
              && Objects.equals(query, request.getQueryString()))
          || (earlier != null && earlier.covers(request));
    }
  }

  /** Creates an instance. */
  public Dispatches(IncludedPaths included, Routing routing) {
    this.included = included;
    this.routing = routing;
  }

  /** Whether the policies answer for this dispatch, so that Boot's default rule need not. */
  boolean areGoverned(HttpServletRequest request) {
    if (request.getDispatcherType() == DispatcherType.ERROR) {
      // The error page may lie outside the included paths, or the failed request may.
      return request.getAttribute(ADMITTED) != null || included.containsAll();
    }
    return included.contains(request)
        || (request.getAttribute(ADMITTED) != null && rendersOnly(request));
  }

  /** Whether to decide this dispatch, given what has been decided so far. */
  boolean needDecision(HttpServletRequest request) {
    if (request.getAttribute(ADMITTED) instanceof Admitted admitted && admitted.covers(request)) {
      return false;
    }
    return included.contains(request)
        && !rendersOnly(request)
        && !(CorsUtils.isPreFlightRequest(request) && routing.answersPreflight(request));
  }

  void admit(HttpServletRequest request) {
    Admitted earlier = (Admitted) request.getAttribute(ADMITTED);
    request.setAttribute(
        ADMITTED,
        new Admitted(
            request.getMethod(),
            ServletRequestView.uri(request),
            request.getQueryString(),
            earlier));
  }

  /** Forgets what was decided before the caller was authenticated. */
  void reset(HttpServletRequest request) {
    request.removeAttribute(ADMITTED);
  }

  private boolean rendersOnly(HttpServletRequest request) {
    return switch (request.getDispatcherType()) {
      case REQUEST, ASYNC -> false;
      case ERROR -> true;
      case FORWARD, INCLUDE ->
          isAccessDeniedPage(request) || (isAnswering(request) && isView(request));
    };
  }

  private static boolean isAccessDeniedPage(HttpServletRequest request) {
    return request.getAttribute(WebAttributes.ACCESS_DENIED_403) != null;
  }

  private static boolean isAnswering(HttpServletRequest request) {
    return request.getAttribute(ADMITTED) != null
        || request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) != null;
  }

  /** No client can ask for anything under WEB-INF, so it holds templates and no endpoints. */
  private boolean isView(HttpServletRequest request) {
    String path = ServletRequestView.path(request);
    return (path.startsWith("/WEB-INF/") && !path.contains("..") && !path.contains("%"))
        || routing.servesFile(request);
  }
}
