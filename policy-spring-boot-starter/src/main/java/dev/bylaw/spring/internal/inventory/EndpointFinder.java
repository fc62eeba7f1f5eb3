package dev.bylaw.spring.internal.inventory;

import dev.bylaw.analysis.Route;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.GuardedMethod;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.springframework.boot.web.context.reactive.ReactiveWebApplicationContext;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/**
 * Finds the endpoints of a web application, once all its beans exist.
 *
 * @param include the patterns of the paths that are decided; empty if none is
 */
public record EndpointFinder(
    ApplicationContext context, List<String> include, BooleanSupplier ignoresCase) {
  /** For an application whose requests are not decided, or not routed by Spring MVC. */
  static final Endpoints UNKNOWN =
      new Endpoints(
          List.of(new Endpoint(Route.of("/**"), Endpoint.Owner.OTHER, List.of(), null)),
          route -> false,
          List.of());

  boolean isReactive() {
    return context instanceof ReactiveWebApplicationContext;
  }

  /** Lists the endpoints, with the named action that each handler method checks. */
  Endpoints find(List<GuardedMethod> methods) {
    if (!include.isEmpty() && isReactive()) {
      return WebFluxEndpoints.of(this, methods);
    }
    String mvc = "org.springframework.web.servlet.HandlerMapping";
    return include.isEmpty() || !ClassUtils.isPresent(mvc, context.getClassLoader())
        ? UNKNOWN
        : MvcEndpoints.of(this, methods);
  }
}
