package dev.bylaw.spring.internal.inventory;

import dev.bylaw.analysis.Route;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.GuardedMethod;
import dev.bylaw.spring.servlet.Routing;
import java.util.List;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/**
 * Finds the endpoints of a servlet application, once all its beans exist.
 *
 * @param include the patterns of the paths that are decided; empty if none is
 */
public record EndpointFinder(ApplicationContext context, List<String> include, Routing routing) {
  /** For an application whose requests are not decided, or not routed by Spring MVC. */
  static final Endpoints UNKNOWN =
      new Endpoints(
          List.of(new Endpoint(Route.of("/**"), Endpoint.Owner.OTHER, List.of())),
          route -> false,
          List.of());

  /** Lists the endpoints, with the named action that each handler method checks. */
  Endpoints find(List<GuardedMethod> methods) {
    String mvc = "org.springframework.web.servlet.HandlerMapping";
    return include.isEmpty() || !ClassUtils.isPresent(mvc, context.getClassLoader())
        ? UNKNOWN
        : MvcEndpoints.of(this, methods);
  }
}
