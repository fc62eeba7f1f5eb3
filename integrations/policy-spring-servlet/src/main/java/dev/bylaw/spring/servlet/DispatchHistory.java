package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.enforce.Verdict;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What has been decided of one request, over all its dispatches, and where it is in the filters. It
 * is one attribute, because each access to one passes through all of Spring Security's request
 * wrappers.
 */
final class DispatchHistory {
  private static final String ATTRIBUTE = DispatchHistory.class.getName();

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

  // The container runs one dispatch of a request at a time, and hands it over between threads.
  private @Nullable Admitted admitted;

  /** Whether the current dispatch is passing through a security filter chain. */
  boolean inChain;

  /** Whether it is at that chain's own rules. */
  boolean atRules;

  /** The latest result that was audited. */
  @Nullable PolicyResult reported;

  /** What came of that result. */
  @Nullable Verdict verdict;

  /** Whether the request is answered as if there were nothing at its path. */
  boolean hidden;

  private DispatchHistory() {}

  /** Returns the history of a request that is at a chain's own rules, or else null. */
  static @Nullable DispatchHistory atRules(HttpServletRequest request) {
    return request.getAttribute(ATTRIBUTE) instanceof DispatchHistory history && history.atRules
        ? history
        : null;
  }

  static DispatchHistory of(HttpServletRequest request) {
    if (request.getAttribute(ATTRIBUTE) instanceof DispatchHistory history) {
      return history;
    }
    DispatchHistory history = new DispatchHistory();
    request.setAttribute(ATTRIBUTE, history);
    return history;
  }

  boolean wasAdmitted() {
    return admitted != null;
  }

  /** Whether the request has already been let through to this dispatch's target. */
  boolean wasAdmittedTo(HttpServletRequest request) {
    return admitted != null && admitted.covers(request);
  }

  void admit(HttpServletRequest request) {
    String uri = ServletRequestView.uri(request);
    admitted = new Admitted(request.getMethod(), uri, request.getQueryString(), admitted);
  }

  /** Forgets what was decided before the caller was authenticated. */
  void reset() {
    admitted = null;
  }
}
