package dev.bylaw.benchmarks;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One decision for a caller who holds many roles, each with a policy of its own on that action. */
@SuppressWarnings("NullAway.Init")
public class AttachmentBenchmark extends Timed {
  @Param({"100", "10000"})
  public int roles;

  private PolicyEngine engine;
  private PolicyPrincipal caller;

  @Setup
  public void prepare() {
    String policy =
        "{id: p%d, type: system, attachTo: {roles: R%<d}, statements: {action: read, condition: resource.project == %<d}}";
    engine =
        load(
            IntStream.range(0, roles)
                .mapToObj(policy::formatted)
                .collect(Collectors.joining("\n---\n")));
    caller =
        PolicyPrincipal.builder("u")
            .roles(IntStream.range(0, roles).mapToObj(i -> "R" + i).toList())
            .build();
  }

  @Benchmark
  public boolean decide() {
    int i = next();
    return agree(
        engine.decide(caller, new Action("read", Map.of("project", i % roles))).permitted(),
        true,
        i);
  }
}
