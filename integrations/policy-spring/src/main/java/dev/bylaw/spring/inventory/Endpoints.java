package dev.bylaw.spring.inventory;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Everything that answers requests in the application. */
public final class Endpoints {
  /** For an application whose requests are not decided, or not routed by Spring MVC. */
  static final Endpoints UNKNOWN =
      new Endpoints(List.of(Endpoint.other("/**")), path -> false, List.of());

  /** Spring MVC answers these for an endpoint that does not declare them. */
  private static final Set<String> IMPLIED_METHODS = Set.of("HEAD", "OPTIONS");

  private final List<Endpoint> all;
  private final Predicate<PathShape> staticFiles;
  private final List<Route> included;

  Endpoints(List<Endpoint> all, Predicate<PathShape> staticFiles, List<Route> included) {
    this.all = all;
    this.staticFiles = staticFiles;
    this.included = included;
  }

  /** The application's and Actuator's endpoints whose requests the policies decide. */
  public List<Endpoint> decided() {
    return all.stream()
        .filter(Endpoint::isListed)
        .filter(endpoint -> included.stream().anyMatch(endpoint.route()::overlaps))
        .toList();
  }

  /** Whether anything may answer one of the route's requests. */
  public boolean serve(Route route) {
    return serve(route, all);
  }

  /** The patterns of the paths that are decided. */
  List<Route> included() {
    return included;
  }

  /** Whether a route fails to reach endpoints that a repaired one would. */
  boolean areMissed(Route written, Route repaired) {
    List<Endpoint> handlers =
        all.stream().filter(endpoint -> endpoint.owner() != Endpoint.Owner.CONTAINER).toList();
    if (!serve(written, handlers)) {
      return serve(repaired, handlers);
    }
    // A leading wildcard also fits the servlet path, and so meets endpoints by accident.
    return written.path().literalStart().isEmpty()
        && handlers.stream()
            .filter(Endpoint::isListed)
            .map(Endpoint::route)
            .filter(repaired::overlaps)
            .map(Route::path)
            .anyMatch(path -> repaired.path().covers(path) && !written.path().covers(path));
  }

  private boolean serve(Route route, List<Endpoint> endpoints) {
    boolean anyMethod =
        !route.methods().contains("GET") && !Collections.disjoint(route.methods(), IMPLIED_METHODS);
    Route sought = anyMethod ? new Route(Set.of(), route.path()) : route;
    return endpoints.stream().anyMatch(endpoint -> endpoint.route().overlaps(sought))
        || ((sought.methods().isEmpty() || sought.methods().contains("GET"))
            && staticFiles.test(route.path()));
  }
}
