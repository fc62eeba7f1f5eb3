package dev.bylaw.spring.internal.report;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.analysis.Route;
import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.ActionPattern.Kind;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.inventory.Probe;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds statements against endpoints. */
final class EndpointChecks {
  /** The Actuator endpoints that are customarily public. */
  private static final Pattern PUBLIC_ACTUATOR =
      Pattern.compile(".*/(actuator|health|info|livez|readyz)(/|/\\*\\*|/\\{.*)?");

  private final PolicySet policies;
  private final Endpoints endpoints;
  private final List<Scope> allows = new ArrayList<>();
  private final List<Scope> certainDenies = new ArrayList<>();

  /** A statement with its patterns parsed. */
  private record Scope(Statement statement, List<Route> routes, List<Route> except) {
    boolean mayCover(Route endpoint) {
      return routes.stream().anyMatch(endpoint::overlaps)
          && except.stream().noneMatch(route -> route.covers(endpoint));
    }

    boolean covers(Route endpoint) {
      return routes.stream().anyMatch(route -> route.covers(endpoint))
          && except.stream().noneMatch(endpoint::overlaps);
    }
  }

  EndpointChecks(PolicySet policies, Endpoints endpoints) {
    this.policies = policies;
    this.endpoints = endpoints;
    for (Policy policy : policies.policies()) {
      for (Statement statement : policy.statements()) {
        // An extension's matcher may accept any request, but is certain to accept none.
        if (statement.effect() == Statement.Effect.ALLOW) {
          allows.add(
              new Scope(statement, possible(statement.actions()), certain(statement.except())));
        } else if (statement.condition() == null && appliesToAll(policy)) {
          certainDenies.add(
              new Scope(statement, certain(statement.actions()), possible(statement.except())));
        }
      }
    }
  }

  List<Problem> unmatchedPatterns() {
    List<Problem> problems = new ArrayList<>();
    for (Policy policy : policies.policies()) {
      for (Statement statement : policy.statements()) {
        Stream.concat(statement.actions().stream(), statement.except().stream())
            .filter(action -> action.kind() == Kind.HTTP && !endpoints.serve(Route.of(action)))
            .map(action -> new Problem(statement.position(), spell(action)))
            .forEach(problems::add);
      }
    }
    return problems;
  }

  /** No principal could stand for everybody, so this reads the statements instead of asking. */
  List<String> unreachable() {
    return endpoints.decided().stream()
        .filter(endpoint -> endpoint.owner() == Endpoint.Owner.APPLICATION)
        .flatMap(
            endpoint ->
                Stream.ofNullable(obstacle(endpoint)).map(why -> endpoint.route() + ": " + why))
        .distinct()
        .toList();
  }

  List<String> openToAnonymous(PolicyEngine engine) {
    Set<String> open = new LinkedHashSet<>();
    Probe.of(endpoints.decided(), policies)
        .forEach(
            (endpoint, probe) -> {
              Reach reach = probe.reach(engine, PolicyPrincipal.anonymous());
              if (reach != Reach.NEVER && !isCustomarilyPublic(endpoint)) {
                open.add(endpoint.route() + (reach == Reach.ALWAYS ? "" : " (some requests)"));
              }
            });
    return List.copyOf(open);
  }

  private @Nullable String obstacle(Endpoint endpoint) {
    for (Scope deny : certainDenies) {
      if (deny.covers(endpoint.route())) {
        return "always denied by " + deny.statement().position();
      }
    }
    if (allows.stream().noneMatch(allow -> allow.mayCover(endpoint.route()))) {
      return "no statement allows it";
    }
    String action = endpoint.action();
    return action == null || mayAllow(action)
        ? null
        : "no statement allows its action " + Messages.quote(action);
  }

  private boolean mayAllow(String name) {
    return allows.stream()
        .flatMap(allow -> allow.statement().actions().stream())
        .anyMatch(
            action ->
                action.kind() == Kind.NAMED
                    ? Glob.matches(action.pattern(), name)
                    : action.kind() != Kind.HTTP);
  }

  private static boolean isCustomarilyPublic(Endpoint endpoint) {
    return endpoint.owner() == Endpoint.Owner.ACTUATOR
        && PUBLIC_ACTUATOR.matcher(endpoint.route().path().toString()).matches();
  }

  private static boolean appliesToAll(Policy policy) {
    return policy.type() == Policy.Type.GLOBAL
        && policy.tenantId() == null
        && policy.condition() == null;
  }

  private static List<Route> possible(List<ActionPattern> actions) {
    return actions.stream().filter(action -> action.kind() != Kind.NAMED).map(Route::of).toList();
  }

  private static List<Route> certain(List<ActionPattern> actions) {
    return possible(actions.stream().filter(action -> action.kind() != Kind.CUSTOM).toList());
  }

  /** Leaves out the HEAD that the loader adds to a GET. */
  private static String spell(ActionPattern action) {
    return Messages.shorten(action.toString().replaceFirst("^(\\S*GET),HEAD", "$1"));
  }
}
