package dev.bylaw.benchmarks;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.benchmarks.Data.Route;
import dev.bylaw.benchmarks.RouteWorkload.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Tenants that each have their own ten routes, and requests from tenants picked at random. */
@SuppressWarnings("NullAway.Init")
@Fork(
    value = 3,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
public class TenantBenchmark extends Timed {
  @Param({"10", "10000"})
  public int tenants;

  private PolicyEngine engine;
  private final PolicyPrincipal[] principals = new PolicyPrincipal[INPUTS];
  private final Request[] requests = new Request[INPUTS];
  private final boolean[] expected = new boolean[INPUTS];

  @Setup
  public void prepare() {
    Random random = new Random(4);
    List<Route> api = Data.routes(1000);
    List<List<Route>> own = new ArrayList<>();
    StringJoiner policies = new StringJoiner("---\n");
    for (int tenant = 0; tenant < tenants; tenant++) {
      own.add(random.ints(0, api.size()).distinct().limit(10).mapToObj(api::get).toList());
      policies.add(RouteWorkload.policy("p" + tenant, "tenant" + tenant, own.get(tenant)));
    }
    engine = load(policies.toString());
    for (int i = 0; i < INPUTS; i++) {
      int tenant = random.nextInt(tenants);
      Input input =
          RouteWorkload.input(
              own.get(tenant), RouteWorkload.patternsOf(own.get(tenant)), "user" + i, random);
      principals[i] = input.principal().tenantId("tenant" + tenant).build();
      requests[i] = input.request();
      expected[i] = input.allowed();
    }
  }

  @Benchmark
  public boolean decide() {
    int i = next();
    return agree(engine.decide(principals[i], requests[i]).permitted(), expected[i], i);
  }
}
