package dev.bylaw.benchmarks;

import dev.bylaw.PolicyPrincipal;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts a server in a fresh JVM, with and without the starter and 1,000 statements. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(5)
@SuppressWarnings("NullAway.Init")
public class StartupBenchmark extends Timed {
  @Param({"false", "true"})
  public boolean guarded;

  private final String policy =
      RouteWorkload.policy("routes", PolicyPrincipal.PLATFORM_TENANT, Data.routes(1000));
  private ConfigurableApplicationContext context;

  @Benchmark
  public void start() {
    context = Applications.withServer(guarded ? policy : null);
  }

  @TearDown
  public void stop() {
    context.close();
  }
}
