package dev.bylaw.spring.servlet;

import dev.bylaw.spring.http.SentPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/** What the application would do with a request. The defaults, for one without MVC, decide all. */
public interface Routing {

  /** Returns the routing of an application's Spring MVC, if it has that library. */
  static Routing of(ApplicationContext context) {
    String mvc = "org.springframework.web.servlet.DispatcherServlet";
    return ClassUtils.isPresent(mvc, context.getClassLoader())
        ? new MvcRouting(context)
        : new Routing() {};
  }

  /** Whether paths that differ in letter case reach the same handler. */
  default boolean ignoresCase() {
    return false;
  }

  /** The request's path, with what the application makes of it. */
  default SentPath pathOf(HttpServletRequest request) {
    return new SentPath(ServletRequestView.path(request), null, null);
  }

  /** Whether the request has a form that the container has not parsed, and another server may. */
  default boolean passesOnUnreadForm(HttpServletRequest request) {
    return false;
  }

  /** Whether the request's servlet answers a CORS preflight without running a handler. */
  default boolean answersPreflight(HttpServletRequest request) {
    return false;
  }

  /** Answers as the application answers for a path that leads nowhere. */
  default void answerNotFound(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    response.sendError(HttpServletResponse.SC_NOT_FOUND);
  }

  /** Whether the request would get a static file, and run no handler. */
  default boolean servesFile(HttpServletRequest request) {
    return false;
  }
}
