package dev.bylaw.benchmarks;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Loads a YAML file in which every statement has its own path. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 4, time = 3)
@SuppressWarnings("NullAway.Init")
public class LoadBenchmark extends Timed {
  @Param({"10000", "100000"})
  public int statements;

  private Path file;

  @Setup
  public void prepare() {
    file = save(statements);
  }

  @Benchmark
  public PolicyEngine load() {
    return new PolicyLoader().add(file).load();
  }

  private static Path save(int statements) {
    return Applications.save(
        Data.routes(statements).stream()
            .map(route ->
                "  - action: %s %s\n    condition: hasRole('%s')\n"
                    .formatted(route.method(), route.pattern(), route.role()))
            .collect(Collectors.joining("", "id: routes\nstatements:\n", "")));
  }

  /** The heap that a loaded engine keeps alive, by statement. */
  static double bytesPerStatement(int statements) {
    Path file = save(statements);
    long before = usedHeap();
    PolicyEngine engine = new PolicyLoader().add(file).load();
    try {
      return (usedHeap() - before) / (double) statements;
    } finally {
      Reference.reachabilityFence(engine);
    }
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
