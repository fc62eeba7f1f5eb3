package dev.bylaw.spring.servlet;

import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.spring.http.PathReadings;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link PathReadings} of servlet requests. */
public final class Readings {
  private final PathReadings paths;
  private final Routing routing;

  /** Creates an instance that follows the engine's reloads. */
  public Readings(PolicyEngine engine, Routing routing) {
    this.paths = new PathReadings(engine);
    this.routing = routing;
  }

  Routing routing() {
    return routing;
  }

  /** Returns the first reading of the request that this thread is serving, if any. */
  public @Nullable Request current() {
    HttpServletRequest request = ServletRequestView.currentRequest();
    return request != null ? of(request).get(0) : null;
  }

  List<Request> of(HttpServletRequest request) {
    return paths.of(new ServletRequestView(request, routing), routing.pathOf(request));
  }
}
