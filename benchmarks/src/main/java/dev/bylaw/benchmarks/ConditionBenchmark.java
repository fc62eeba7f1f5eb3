package dev.bylaw.benchmarks;

import dev.bylaw.PolicyEngine;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** One decision among statements that only their conditions tell apart. */
@SuppressWarnings("NullAway.Init")
@Fork(
    value = 3,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class ConditionBenchmark extends Timed {
  @Param({"10", "10000"})
  public int statements;

  @Param public ConditionWorkload workload;

  private PolicyEngine engine;
  private ConditionWorkload.Prepared inputs;

  @Setup
  public void prepare() {
    inputs = workload.prepare(statements);
    engine = load(inputs.policy());
  }

  @Benchmark
  public boolean decide() {
    int i = next();
    return agree(
        engine.decide(inputs.principals()[i], inputs.calls()[i]).permitted(),
        inputs.allowed()[i],
        i);
  }
}
