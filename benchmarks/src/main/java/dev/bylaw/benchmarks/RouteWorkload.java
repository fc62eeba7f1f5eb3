package dev.bylaw.benchmarks;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.benchmarks.Data.Route;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Routes with one role each, and requests for them, of which 70% are allowed. */
record RouteWorkload(List<Route> routes, List<Input> inputs) {
  private static final Pattern VARIABLE = Pattern.compile("\\{\\w+}");

  /** One request by one user. The expected answer is worked out here, without any engine. */
  record Input(String method, String path, String user, List<String> roles, boolean allowed) {
    PolicyPrincipal.Builder principal() {
      return PolicyPrincipal.builder(user).roles(roles);
    }

    Request request() {
      return Request.of(method, path);
    }
  }

  static RouteWorkload of(int size) {
    List<Route> routes = Data.routes(size);
    List<PathPattern> patterns = patternsOf(routes);
    Random random = new Random(3);
    return new RouteWorkload(
        routes,
        IntStream.range(0, Timed.INPUTS)
            .mapToObj(i -> input(routes, patterns, "user" + i, random))
            .toList());
  }

  static List<PathPattern> patternsOf(List<Route> routes) {
    return routes.stream()
        .map(route -> PathPatternParser.defaultInstance.parse(route.pattern()))
        .toList();
  }

  /** Where routes overlap, the first one's role is allowed both by first match and by any match. */
  static Input input(List<Route> routes, List<PathPattern> patterns, String user, Random random) {
    Route target = routes.get(random.nextInt(routes.size()));
    String path =
        VARIABLE.matcher(target.pattern()).replaceAll(variable -> "x" + random.nextInt(1_000_000));
    PathContainer parsed = PathContainer.parsePath(path);
    int first = 0;
    while (!routes.get(first).method().equals(target.method())
        || !patterns.get(first).matches(parsed)) {
      first++;
    }
    boolean allowed = random.nextInt(10) < 7;
    return new Input(
        target.method(),
        path,
        user,
        List.of("member", allowed ? routes.get(first).role() : "guest"),
        allowed);
  }

  /** One policy of the routes, in JSON that both Bylaw and CoSec read. */
  static String policy(String id, String tenant, List<Route> routes) {
    return routes.stream()
        .map(route ->
            """
            {"action": {"path": {"method": "%s", "pattern": "%s"}}, "condition": {"inRole": {"value": "%s"}}}\
            """
                .formatted(route.method(), route.pattern(), route.role()))
        .collect(
            Collectors.joining(
                ",\n",
                """
                {"id": "%s", "name": "", "category": "", "description": "", "type": "global", "tenantId": "%s", "statements": [
                """
                    .formatted(id, tenant),
                "]}\n"));
  }

  String policy() {
    return policy("routes", PolicyPrincipal.PLATFORM_TENANT, routes);
  }
}
