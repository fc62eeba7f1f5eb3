package dev.bylaw.spring.servlet;

import dev.bylaw.spring.http.IncludedPaths;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpHeaders;
import org.springframework.security.web.WebAttributes;
import org.springframework.web.cors.CorsUtils;

/**
 * Tells which of a request's dispatches the policies decide. Each endpoint that a request reaches
 * is decided once; what only finishes the response (an error page, a view, the end of an async
 * request) is not decided at all.
 */
record Dispatches(IncludedPaths included, Routing routing) {

  /** Whether the policies answer for this dispatch, so that Boot's default rule need not. */
  boolean areGoverned(HttpServletRequest request) {
    DispatchHistory history = DispatchHistory.of(request);
    if (request.getDispatcherType() == DispatcherType.ERROR) {
      // The error page may lie outside the included paths, or the failed request may.
      return history.wasAdmitted()
          || history.hidden
          || (included.containsAll() && !isRefusedUnidentified(request, history));
    }
    return includes(request) || (history.wasAdmitted() && rendersOnly(request, history));
  }

  /** Whether to decide this dispatch, given what has been decided so far. */
  boolean needDecision(HttpServletRequest request, DispatchHistory history) {
    return !areSettled(request, history) && includes(request);
  }

  boolean includes(HttpServletRequest request) {
    return included.contains(() -> routing.pathOf(request));
  }

  /** Whether this dispatch has been decided, or runs no endpoint. */
  boolean areSettled(HttpServletRequest request, DispatchHistory history) {
    return history.wasAdmittedTo(request)
        || rendersOnly(request, history)
        || (CorsUtils.isPreFlightRequest(request) && routing.answersPreflight(request));
  }

  /**
   * Whether this is the error page of a request without credentials that was refused before the
   * policies, as for want of a CSRF token. Spring Security asks such a caller to sign in by
   * refusing that page too, and an MCP client finds its authorization server in that challenge.
   */
  static boolean isRefusedUnidentified(HttpServletRequest request, DispatchHistory history) {
    return request.getDispatcherType() == DispatcherType.ERROR
        && history.reported == null
        && request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer status
        && status == HttpServletResponse.SC_FORBIDDEN
        && request.getHeader(HttpHeaders.AUTHORIZATION) == null;
  }

  private boolean rendersOnly(HttpServletRequest request, DispatchHistory history) {
    return switch (request.getDispatcherType()) {
      case REQUEST, ASYNC -> false;
      case ERROR -> true;
      case FORWARD, INCLUDE ->
          isAccessDeniedPage(request) || (isAnswering(request, history) && isView(request));
    };
  }

  private static boolean isAccessDeniedPage(HttpServletRequest request) {
    return request.getAttribute(WebAttributes.ACCESS_DENIED_403) != null;
  }

  private static boolean isAnswering(HttpServletRequest request, DispatchHistory history) {
    return history.wasAdmitted()
        || request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) != null;
  }

  /** No client can ask for anything under WEB-INF, so it holds templates and no endpoints. */
  private boolean isView(HttpServletRequest request) {
    String path = ServletRequestView.path(request);
    return (path.startsWith("/WEB-INF/") && !path.contains("..") && !path.contains("%"))
        || routing.servesFile(request);
  }
}
