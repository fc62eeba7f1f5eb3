package dev.bylaw.benchmarks;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;

/** The results of one run. What was not run is NaN, and so is every ratio with it. */
final class Scores {
  private final Map<String, RunResult> results = new HashMap<>();

  /** Files each under a key such as {@code Route.decide CEDAR 10}: parameters go by their names. */
  Scores(Collection<RunResult> run) {
    for (RunResult result : run) {
      BenchmarkParams params = result.getParams();
      StringJoiner key =
          new StringJoiner(" ")
              .add(params.getBenchmark().replaceFirst(".*\\.(\\w+)Benchmark", "$1"));
      new TreeSet<>(params.getParamsKeys()).forEach(name -> key.add(params.getParam(name)));
      results.put(key.toString(), result);
    }
  }

  /** The median of the measured iterations, which one disturbed iteration does not move. */
  double time(String key) {
    return percentile(key, 50);
  }

  double percentile(String key, int rank) {
    RunResult result = results.get(key);
    return result == null
        ? Double.NaN
        : result.getPrimaryResult().getStatistics().getPercentile(rank);
  }

  /** A counter of the benchmark's own, or of a profiler. */
  double counter(String key, String name) {
    RunResult result = results.get(key);
    var counter = result == null ? null : result.getSecondaryResults().get(name);
    return counter == null ? Double.NaN : counter.getScore();
  }
}
