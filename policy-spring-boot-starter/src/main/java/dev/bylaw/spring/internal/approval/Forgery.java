package dev.bylaw.spring.internal.approval;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpHeaders;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.web.cors.CorsUtils;

/**
 * Keeps another site from answering approvals through an approver's browser, without asking curl
 * for a CSRF token. Both rest on the Fetch standard: a browser sends {@code Origin} with every
 * POST, and sends JSON to another origin only if that origin's CORS settings agree.
 */
final class Forgery {
  private static final String FETCH_SITE = "Sec-Fetch-Site";

  private Forgery() {}

  /** Whether the request has no session to ride on, and comes from no browser. */
  static boolean isImpossible(HttpServletRequest request) {
    return request.getHeader(HttpHeaders.COOKIE) == null
        && request.getRequestedSessionId() == null
        && request.getHeader(HttpHeaders.ORIGIN) == null
        && request.getHeader(FETCH_SITE) == null;
  }

  /** For what is not JSON. Holds even where the application has switched CSRF protection off. */
  static void refuseCrossOrigin(HttpServletRequest request) {
    String site = request.getHeader(FETCH_SITE);
    boolean crossOrigin =
        site != null ? !site.equals("same-origin") : CorsUtils.isCorsRequest(request);
    if (crossOrigin) {
      throw new AccessDeniedException("An answer from another origin must be sent as JSON");
    }
  }
}
