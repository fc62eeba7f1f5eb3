package dev.bylaw.spring.internal.inventory;

import dev.bylaw.PolicyEngine;
import dev.bylaw.analysis.Route;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Statement;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.version.PolicyRequirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/**
 * Refuses a pattern that restricts, and misses its endpoints only because it begins in the wrong
 * place: without the servlet path, as controllers and Spring Security's rules are written, or with
 * the context path, as URLs are.
 */
public final class PathPrefixes implements PolicyRequirement {
  private final EndpointFinder finder;
  private final String contextPath;
  private final String servletPath;

  /** A pattern, and its path as it may be shown: with any placeholder unresolved. */
  private record Written(Route route, String shown) {}

  /** Takes one prefix off a path, and puts another on. */
  private record Repair(String off, String on) {
    String applyTo(String path) {
      return on + (path.startsWith(off) ? path.substring(off.length()) : path);
    }
  }

  public PathPrefixes(EndpointFinder finder) {
    Environment environment = finder.context().getEnvironment();
    this.finder = finder;
    this.contextPath =
        finder.isReactive()
            ? basePath(environment)
            : folder(environment.getProperty("server.servlet.context-path", ""));
    this.servletPath = finder.isReactive() ? "" : servletPath(environment);
  }

  /** Returns Spring MVC's servlet path with no trailing slash, so empty by default. */
  public static String servletPath(Environment environment) {
    return folder(environment.getProperty("spring.mvc.servlet.path", ""));
  }

  /** Returns WebFlux's context path with a leading slash and no trailing one, or else empty. */
  public static String basePath(Environment environment) {
    String path = folder(environment.getProperty("spring.webflux.base-path", ""));
    return path.isEmpty() || path.startsWith("/") ? path : "/" + path;
  }

  static String folder(String path) {
    return StringUtils.trimTrailingCharacter(path.strip(), '/');
  }

  @Override
  public void check(PolicyEngine candidate) {
    if (contextPath.isEmpty() && servletPath.isEmpty()) {
      return;
    }
    Endpoints found = finder.find(List.of());
    List<Endpoint> handlers =
        found.all().stream().filter(it -> it.owner() != Endpoint.Owner.CONTAINER).toList();
    Endpoints endpoints = new Endpoints(handlers, found.staticFiles(), found.included());
    List<Written> included =
        endpoints.included().stream().map(route -> new Written(route, route.toString())).toList();
    List<String> misses = misses("policy.http.include", included, endpoints);
    for (Policy policy : candidate.policies().policies()) {
      for (Statement statement : policy.statements()) {
        String place = statement.position().toString();
        if (restricts(statement)) {
          misses.addAll(misses(place, paths(statement.actions()), endpoints));
        }
        misses.addAll(misses(place, paths(statement.except()), endpoints));
      }
    }
    if (!misses.isEmpty()) {
      throw new PolicySetupException(
          String.join("\n", misses),
          "A pattern covers the path after the context path, servlet path included. Correct it, or"
              + " list both patterns if it also means another servlet.");
    }
  }

  private static boolean restricts(Statement statement) {
    return statement.effect() == Statement.Effect.DENY
        || (statement.condition() != null && statement.condition().limited());
  }

  private static List<Written> paths(List<ActionPattern> actions) {
    return actions.stream()
        .filter(action -> action.kind() == ActionPattern.Kind.HTTP)
        .map(it -> new Written(Route.of(it), it.toString().replaceFirst("^[A-Z,]+ ", "")))
        .toList();
  }

  private List<String> misses(String place, List<Written> patterns, Endpoints handlers) {
    List<String> misses = new ArrayList<>();
    for (Written pattern : patterns) {
      Route route = pattern.route();
      String path = route.path();
      for (Repair repair : repairs(path)) {
        Route meant =
            Route.of(repair.applyTo(path))
                .withMethods(route.methods())
                .ignoringCase(route.ignoresCase());
        if (areMissed(handlers, route, meant)
            && patterns.stream().noneMatch(other -> other.route().covers(meant))) {
          misses.add(
              "%s: '%s' misses the endpoints at '%s'."
                  .formatted(place, pattern.shown(), repair.applyTo(pattern.shown())));
          break;
        }
      }
    }
    return misses;
  }

  /** Whether a route fails to reach endpoints that a repaired one would. */
  private static boolean areMissed(Endpoints handlers, Route written, Route repaired) {
    if (!handlers.serve(written)) {
      return handlers.serve(repaired);
    }
    // A leading wildcard also fits the servlet path, and so meets endpoints by accident.
    return written.literalStart().isEmpty()
        && handlers.all().stream()
            .filter(it -> it.isListed() && it.overlaps(repaired))
            .filter(it -> it.isCoveredBy(repaired.withMethods(Set.of())))
            .anyMatch(it -> !it.isCoveredBy(written.withMethods(Set.of())));
  }

  private List<Repair> repairs(String path) {
    Repair prefix = new Repair("", servletPath);
    return !contextPath.isEmpty() && path.startsWith(contextPath + "/")
        ? List.of(new Repair(contextPath, ""), new Repair(contextPath, servletPath), prefix)
        : List.of(prefix);
  }
}
