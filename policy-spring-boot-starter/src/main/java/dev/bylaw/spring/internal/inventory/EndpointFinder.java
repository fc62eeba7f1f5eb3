package dev.bylaw.spring.internal.inventory;

import dev.bylaw.analysis.Route;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.method.GuardedMethod;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.springframework.context.ApplicationContext;
import org.springframework.util.ClassUtils;

/** Finds the endpoints of a servlet application, once all its beans exist. */
public final class EndpointFinder {
  /** For an application whose requests are not decided, or not routed by Spring MVC. */
  static final Endpoints UNKNOWN =
      new Endpoints(
          List.of(new Endpoint(Route.of("/**"), Endpoint.Owner.OTHER, null)),
          route -> false,
          List.of());

  private final ApplicationContext context;
  private final List<String> include;
  private final BooleanSupplier ignoresCase;

  /**
   * Creates a finder.
   *
   * @param include the patterns of the paths that are decided; empty if none is
   * @param ignoresCase whether routing ignores letter case
   */
  public EndpointFinder(
      ApplicationContext context, List<String> include, BooleanSupplier ignoresCase) {
    this.context = context;
    this.include = include;
    this.ignoresCase = ignoresCase;
  }

  /** Lists the endpoints, with the named action that each handler method checks. */
  Endpoints find(List<GuardedMethod> methods) {
    if (include.isEmpty()
        || !ClassUtils.isPresent(
            "org.springframework.web.servlet.HandlerMapping", context.getClassLoader())) {
      return UNKNOWN;
    }
    return MvcEndpoints.of(
        context, methods, include.stream().map(Route::of).toList(), ignoresCase.getAsBoolean());
  }
}
