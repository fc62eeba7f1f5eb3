package dev.bylaw.benchmarks;

import java.util.function.IntPredicate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Every contender on the same routes and requests. */
@SuppressWarnings("NullAway.Init")
public class RouteBenchmark extends Timed {
  @Param({"10", "100", "1000", "10000"})
  public int routes;

  @Param public Contender contender;

  private IntPredicate decider;
  private final boolean[] expected = new boolean[INPUTS];

  /** The slowest peers would need minutes for every input, so each timed answer is checked too. */
  @Setup
  public void prepare() throws Exception {
    RouteWorkload workload = RouteWorkload.of(routes);
    decider = contender.prepare(workload);
    for (int i = 0; i < INPUTS; i++) {
      expected[i] = workload.inputs().get(i).allowed();
    }
    for (int i = 0; i < Math.min(INPUTS, 500_000 / routes); i++) {
      decide();
    }
  }

  @Benchmark
  public boolean decide() {
    int i = next();
    return agree(decider.test(i), expected[i], i);
  }
}
