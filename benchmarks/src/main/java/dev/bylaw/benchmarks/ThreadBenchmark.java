package dev.bylaw.benchmarks;

import java.util.function.IntPredicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** One engine, shared by one thread and by two. */
@Fork(
    value = 4,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
public class ThreadBenchmark extends Timed {
  /** What the threads share. */
  @State(Scope.Benchmark)
  public static class Shared {
    IntPredicate decider = i -> false;

    @Setup
    public void prepare() throws Exception {
      decider = Contender.BYLAW_ENGINE.prepare(RouteWorkload.of(1000));
    }
  }

  @Benchmark
  public boolean one(Shared shared) {
    return shared.decider.test(next());
  }

  @Benchmark
  @Threads(2)
  public boolean two(Shared shared) {
    return shared.decider.test(next());
  }
}
