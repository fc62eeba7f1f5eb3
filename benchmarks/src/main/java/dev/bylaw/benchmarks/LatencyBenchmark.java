package dev.bylaw.benchmarks;

import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Percentiles of single tool decisions. Each sample includes reading the clock twice. */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init")
public class LatencyBenchmark extends Timed {
  @Param({"simple", "complex", "violation"})
  public String scenario;

  private final PolicyPrincipal caller = PolicyPrincipal.builder("user").build();
  private PolicyEngine engine;
  private ToolCall[] calls;

  @Setup
  public void prepare() {
    ObjectNode policy = ToolWorkload.policy(50);
    if (scenario.equals("simple")) {
      ((ArrayNode) policy.get("rules")).removeIf(rule -> rule.get("match").has("commandPattern"));
    }
    boolean violation = scenario.equals("violation");
    engine = violation ? load(ExpressionBenchmark.POLICY) : ToolWorkload.engine(policy, "shell");
    calls = violation ? ExpressionBenchmark.calls() : ToolWorkload.calls();
  }

  @Benchmark
  public Decision decide() {
    return engine.decide(caller, calls[next()]);
  }
}
