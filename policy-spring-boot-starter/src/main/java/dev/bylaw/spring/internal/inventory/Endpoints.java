package dev.bylaw.spring.internal.inventory;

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
        .filter(endpoint -> endpoint.owner() != Endpoint.Owner.OTHER)
        .filter(endpoint -> included.stream().anyMatch(endpoint.route()::overlaps))
        .toList();
  }

  /** Whether anything may answer one of the route's requests. */
  public boolean serve(Route route) {
    boolean anyMethod =
        !route.methods().contains("GET") && !Collections.disjoint(route.methods(), IMPLIED_METHODS);
    Route sought = anyMethod ? new Route(Set.of(), route.path()) : route;
    return all.stream().anyMatch(endpoint -> endpoint.route().overlaps(sought))
        || ((sought.methods().isEmpty() || sought.methods().contains("GET"))
            && staticFiles.test(route.path()));
  }
}
