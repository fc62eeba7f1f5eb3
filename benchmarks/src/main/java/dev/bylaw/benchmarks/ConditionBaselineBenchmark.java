package dev.bylaw.benchmarks;

import java.util.function.IntPredicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;

/**
 * The decision among ten routes that conditions are held against, over as many JVMs as they are.
 */
@SuppressWarnings("NullAway.Init")
@Fork(
    value = 3,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
public class ConditionBaselineBenchmark extends Timed {
  private IntPredicate decider;

  @Setup
  public void prepare() throws Exception {
    decider = Contender.BYLAW_ENGINE.prepare(RouteWorkload.of(10));
  }

  @Benchmark
  public boolean decide() {
    return decider.test(next());
  }
}
