package dev.bylaw.spring.inventory;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.analysis.Route;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.method.DeclaredTools;
import dev.bylaw.spring.method.GuardedMethod;
import dev.bylaw.spring.method.OfferedTool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The calls that stand for every use of an endpoint, action or tool.
 *
 * @param actions the named actions that must be allowed as well
 */
public record Probe(List<? extends Call> calls, List<String> actions) {
  /** Keeps the work linear, however many statements single out paths of one endpoint. */
  private static final int MAX_PATHS = 1_000;

  /**
   * Returns a probe for each endpoint. The engine answers for one path, so {@code /orders/{id}} is
   * tried with an arbitrary id, and with each that a statement singles out.
   */
  public static Map<Endpoint, Probe> of(List<Endpoint> endpoints, PolicySet policies) {
    List<Route> patterns = Route.allOf(policies);
    Map<Endpoint, Probe> probes = new LinkedHashMap<>();
    for (Endpoint endpoint : endpoints) {
      probes.put(endpoint, new Probe(requests(endpoint, endpoints, patterns), endpoint.actions()));
    }
    return probes;
  }

  /** Returns a tool's call with the name, risk, agent and channel that its annotation adds. */
  public static ToolCall outline(
      ToolCall sent, DeclaredTools declared, List<GuardedMethod> methods) {
    ToolCall call = declared.outline(OfferedTool.named(sent.toolName()), sent);
    List<GuardedMethod> named =
        methods.stream().filter(method -> call.toolName().equals(method.tool())).toList();
    return named.stream().map(GuardedMethod::method).distinct().count() == 1
        ? named.getFirst().outline().apply(call)
        : call;
  }

  /** Tells how far the principal gets. */
  public Reach reach(PolicyEngine engine, PolicyPrincipal principal) {
    Reach reach = engine.reach(principal, calls.get(0));
    for (int i = 1; i < calls.size() && reach != Reach.SOMETIMES; i++) {
      reach = engine.reach(principal, calls.get(i)) == reach ? reach : Reach.SOMETIMES;
    }
    Request request = calls.get(0) instanceof Request first ? first : null;
    for (String action : actions) {
      reach =
          Collections.min(
              List.of(reach, engine.reach(principal, new Action(action, null, request))));
    }
    return reach;
  }

  private static List<Request> requests(
      Endpoint endpoint, List<Endpoint> all, List<Route> patterns) {
    Route route = endpoint.route();
    Set<String> paths = new LinkedHashSet<>(List.of(route.example(route)));
    if (!paths.contains(route.path())) {
      // A request for /orders/summary never gets to /orders/{id} if it has an endpoint of its own.
      List<Route> narrower =
          all.stream()
              .filter(other -> coversPaths(route, other) && !coversPaths(other.route(), endpoint))
              .map(Endpoint::route)
              .toList();
      patterns.stream()
          .filter(pattern -> endpoint.overlaps(pattern) && !coversPaths(pattern, endpoint))
          .limit(MAX_PATHS)
          .map(route::example)
          .filter(path -> {
            Route taken = Route.of(path).withMethods(Set.copyOf(endpoint.tried()));
            return narrower.stream().noneMatch(other -> other.covers(taken));
          })
          .forEach(paths::add);
    }
    List<Request> requests = new ArrayList<>();
    for (String path : paths) {
      for (String method : endpoint.tried()) {
        requests.add(Request.builder(method, path).ignoresPathCase(route.ignoresCase()).build());
      }
    }
    return requests;
  }

  private static boolean coversPaths(Route wide, Endpoint narrow) {
    return narrow.isCoveredBy(wide.withMethods(Set.of()));
  }
}
