package dev.bylaw.spring.inventory;

import dev.bylaw.analysis.Route;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Everything that answers requests in the application.
 *
 * @param staticFiles tells whether a static file may lie on a route
 * @param included the requests that the policies decide
 */
public record Endpoints(List<Endpoint> all, Predicate<Route> staticFiles, List<Route> included) {
  /** Spring MVC answers these for an endpoint that does not declare them. */
  private static final Set<String> IMPLIED_METHODS = Set.of("HEAD", "OPTIONS");

  /** The application's and Actuator's endpoints whose requests the policies decide. */
  public List<Endpoint> decided() {
    return all.stream()
        .filter(Endpoint::isListed)
        .filter(endpoint -> included.stream().anyMatch(endpoint::overlaps))
        .toList();
  }

  /** Whether anything may answer one of the route's requests. */
  public boolean serve(Route route) {
    boolean anyMethod =
        !route.methods().contains("GET") && !Collections.disjoint(route.methods(), IMPLIED_METHODS);
    Route sought = anyMethod ? route.withMethods(Set.of()) : route;
    return all.stream().anyMatch(endpoint -> endpoint.overlaps(sought)) || staticFiles.test(sought);
  }
}
