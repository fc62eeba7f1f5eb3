package dev.bylaw.spring.servlet;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsUtils;

/**
 * Tells where a request comes from, whatever the application's CSRF and CORS settings. It rests on
 * the Fetch standard: a browser sends {@code Origin} with every POST, and no script can forge that
 * or {@code Sec-Fetch-Site}.
 */
public final class Origins {
  private static final String FETCH_SITE = "Sec-Fetch-Site";

  private Origins() {}

  /** Whether the request has no session to ride on, and comes from no browser. */
  public static boolean isNoBrowser(HttpServletRequest request) {
    return request.getHeader(HttpHeaders.COOKIE) == null
        && request.getRequestedSessionId() == null
        && request.getHeader(HttpHeaders.ORIGIN) == null
        && request.getHeader(FETCH_SITE) == null;
  }

  /** Whether a browser sent the request for anything but a page of this origin. */
  public static boolean isForeign(HttpServletRequest request) {
    String site = request.getHeader(FETCH_SITE);
    return site != null ? !site.equals("same-origin") : CorsUtils.isCorsRequest(request);
  }
}
