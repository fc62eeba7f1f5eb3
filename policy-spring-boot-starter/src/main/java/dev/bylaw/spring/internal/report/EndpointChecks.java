package dev.bylaw.spring.internal.report;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.PolicyAnalysis;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.VerifyContext;
import dev.bylaw.analysis.Route;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.ActionPattern.Kind;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.model.Wording;
import dev.bylaw.spring.inventory.Endpoint;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.inventory.Probe;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
  private final Map<Endpoint, Probe> probes;

  EndpointChecks(PolicySet policies, Endpoints endpoints) {
    this.policies = policies;
    this.endpoints = endpoints;
    this.probes = Probe.of(endpoints.decided(), policies);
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

  List<String> unreachable(PolicyAnalysis analysis) {
    Set<String> unreachable = new LinkedHashSet<>();
    probes.forEach((endpoint, probe) -> {
      String why =
          endpoint.owner() == Endpoint.Owner.APPLICATION ? obstacle(analysis, probe) : null;
      if (why != null && triesEveryPattern(probe, endpoint)) {
        unreachable.add(endpoint.route() + ": " + why);
      }
    });
    return List.copyOf(unreachable);
  }

  List<String> openToAnonymous(PolicyEngine engine) {
    Set<String> open = new LinkedHashSet<>();
    probes.forEach((endpoint, probe) -> {
      Reach reach = probe.reach(engine, PolicyPrincipal.anonymous());
      if (reach != Reach.NEVER && !isCustomarilyPublic(endpoint)) {
        open.add(endpoint.route() + (reach == Reach.ALWAYS ? "" : " (some requests)"));
      }
    });
    return List.copyOf(open);
  }

  private static @Nullable String obstacle(PolicyAnalysis analysis, Probe probe) {
    List<Decision> best = probe.calls().stream().map(analysis::bestForAnyone).toList();
    if (best.stream().noneMatch(Decision::permitted)) {
      VerifyContext deny = best.get(0).verifyContext();
      return deny != null && best.stream().map(Decision::by).distinct().count() == 1
          ? "always denied by " + deny.statement().position()
          : "no statement allows it";
    }
    return probe.actions().stream()
        .filter(action -> analysis.bestForAnyone(new Action(action, null)).verifyContext() == null)
        .map(action -> "no statement allows its action " + Wording.quote(action))
        .findFirst()
        .orElse(null);
  }

  /** No example may have been found for a regex, and then the probe proves nothing. */
  private boolean triesEveryPattern(Probe probe, Endpoint endpoint) {
    List<Route> tried =
        probe.calls().stream().map(call -> Route.of(((Request) call).path())).toList();
    return Route.allOf(policies).stream()
        .filter(pattern -> pattern.path().contains(":") && pattern.overlaps(endpoint.route()))
        .allMatch(pattern -> tried.stream().anyMatch(pattern.withMethods(Set.of())::covers));
  }

  private static boolean isCustomarilyPublic(Endpoint endpoint) {
    return endpoint.owner() == Endpoint.Owner.ACTUATOR
        && PUBLIC_ACTUATOR.matcher(endpoint.route().path()).matches();
  }

  /** Leaves out the HEAD that the loader adds to a GET. */
  private static String spell(ActionPattern action) {
    return Wording.shorten(action.toString().replaceFirst("^(\\S*GET),HEAD", "$1"));
  }
}
