package dev.bylaw.benchmarks;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The settings that benchmarks share, and the rotation through their inputs. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
public abstract class Timed {
  /** How many inputs each workload has; a power of two. */
  static final int INPUTS = 4096;

  private int cursor;

  /** The index of the next input. */
  final int next() {
    return cursor++ & (INPUTS - 1);
  }

  static boolean agree(boolean actual, boolean expected, int input) {
    if (actual != expected) {
      throw new IllegalStateException("Input " + input + " gave " + actual + ", not " + expected);
    }
    return actual;
  }

  static PolicyEngine load(String yaml) {
    return new PolicyLoader().add(new PolicySource("benchmark.yml", yaml)).load();
  }
}
