package dev.bylaw.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes a run's ratios beside their targets, as Markdown. */
final class Report {
  private static final List<Integer> ROUTES = List.of(10, 100, 1000, 10000);

  private final Scores scores;
  private final StringBuilder out = new StringBuilder();

  private Report(Scores scores) {
    this.scores = scores;
  }

  static String of(Scores scores) {
    Report report = new Report(scores);
    report.targets();
    report.routes();
    report.conditions();
    report.others();
    return report.out.toString();
  }

  private void targets() {
    header("Work", "Bylaw", "Against", "Result", "Target", "Met");
    List<Integer> managerTargets = List.of(2, 6, 60, 500);
    for (int i = 0; i < ROUTES.size(); i++) {
      int size = ROUTES.get(i);
      faster(
          "`PolicyAuthorizationManager` against Spring Security's, %,d routes".formatted(size),
          route(Contender.BYLAW_MANAGER, size),
          route(Contender.SPRING_SECURITY, size),
          managerTargets.get(i));
    }
    for (int size : List.of(10, 1000)) {
      double best =
          Stream.of(Contender.COSEC, Contender.JCASBIN, Contender.CEDAR)
              .mapToDouble(peer -> route(peer, size))
              .min()
              .orElseThrow();
      faster(
          "`PolicyEngine` against the fastest of CoSec, jCasbin and Cedar, %,d routes"
              .formatted(size),
          route(Contender.BYLAW_ENGINE, size),
          best,
          size == 10 ? 15 : 500);
    }
    double bytes =
        ROUTES.stream()
            .mapToDouble(
                size -> scores.counter("Route.decide BYLAW_ENGINE " + size, "gc.alloc.rate.norm"))
            .max()
            .orElseThrow();
    limit("`PolicyEngine`, allocation a decision", bytes, 128);
    slower(
        "10,000 tenants against 10",
        scores.time("Tenant.decide 10000"),
        scores.time("Tenant.decide 10"),
        2);
    for (String syntax : List.of("text", "shell")) {
      double fifty = scores.time("Tool." + syntax + " 50");
      faster(
          "50 tool rules against a regex loop, " + syntax,
          fifty,
          scores.time("Tool.loop 50"),
          syntax.equals("text") ? 20 : 8);
      slower(
          "500 tool rules against 50, " + syntax, scores.time("Tool." + syntax + " 500"), fifty, 3);
    }
    double expression = scores.time("Expression.decision") - scores.time("Expression.bare");
    faster("A violation's expression against SpEL", expression, scores.time("Expression.spel"), 5);
    faster("A violation's expression against CEL", expression, scores.time("Expression.cel"), 5);
    faster(
        "`@PolicyCheck` against `@PreAuthorize`",
        scores.time("Method.policyCheck"),
        scores.time("Method.preAuthorize"),
        2);
    throughput("A server", "Server.request");
    throughput("A gateway", "Gateway.request");
    for (int size : List.of(10, 1000)) {
      faster(
          "`ReactivePolicyAuthorizationManager` against Spring Security's, %,d routes"
              .formatted(size),
          scores.time("Reactive.bylaw " + size),
          scores.time("Reactive.springSecurity " + size),
          size == 10 ? 2 : 60);
    }
    faster(
        "Two threads against one", scores.time("Thread.two") / 2, scores.time("Thread.one"), 1.8);
    double large = scores.time("Load.load 100000");
    slower(
        "Loading 100,000 statements against 10,000",
        large * 1e6,
        scores.time("Load.load 10000") * 1e6,
        12);
    limit(
        "Heap a statement, of 100,000",
        Double.isNaN(large) ? large : LoadBenchmark.bytesPerStatement(100_000),
        1024);
  }

  private void throughput(String server, String key) {
    double share = scores.counter(key, "guarded") / scores.counter(key, "open");
    double open = scores.time(key) * (1 + share) / 2;
    double guarded = open / share;
    row(
        open / guarded,
        server + " with 1,000 statements against `permitAll()`",
        time(guarded),
        time(open),
        "%.1f%% of its throughput".formatted(100 * open / guarded),
        "95%",
        met(open / guarded >= 0.95));
  }

  private void routes() {
    header("Routes", "10", "100", "1,000", "10,000");
    for (Contender contender : Contender.values()) {
      row(
          route(contender, 10),
          Stream.concat(
                  Stream.of(words(contender)),
                  ROUTES.stream().map(size -> time(route(contender, size))))
              .toArray(String[]::new));
    }
  }

  private void conditions() {
    header("Conditions", "10 statements", "10,000", "Against 10 routes");
    double route = scores.time("ConditionBaseline.decide");
    for (ConditionWorkload workload : ConditionWorkload.values()) {
      double few = scores.time("Condition.decide 10 " + workload);
      double many = scores.time("Condition.decide 10000 " + workload);
      row(
          few,
          words(workload),
          time(few),
          time(many),
          "%.2fx and %.2fx".formatted(few / route, many / route));
    }
    row(route, "10 routes", time(route), "", "");
  }

  private void others() {
    header("Tool decision", "p50", "p95", "p99");
    for (String scenario : List.of("simple", "complex", "violation")) {
      String key = "Latency.decide " + scenario;
      row(
          scores.time(key),
          scenario,
          time(scores.time(key)),
          time(scores.percentile(key, 95)),
          time(scores.percentile(key, 99)));
    }
    header("Added to the manager at 1,000 routes", "Time", "Against nothing");
    double plain = scores.time("Feature.decide NOTHING");
    for (FeatureBenchmark.Feature feature : FeatureBenchmark.Feature.values()) {
      double time = scores.time("Feature.decide " + feature);
      row(time, words(feature), time(time), times(time / plain));
    }
    header("Other work", "Time");
    other("The whole decision around a violation's expression", scores.time("Expression.decision"));

    for (int roles : List.of(100, 10_000)) {
      other(
          "A caller with %,d roles, each with a policy on the action".formatted(roles),
          scores.time("Attachment.decide " + roles));
    }
    other("Start-up without the starter", scores.time("Startup.start false") * 1e6);
    other(
        "Start-up with the starter and 1,000 statements", scores.time("Startup.start true") * 1e6);
  }

  private double route(Contender contender, int size) {
    return scores.time("Route.decide " + contender + " " + size);
  }

  private void faster(String work, double ours, double theirs, double target) {
    row(
        theirs / ours,
        work,
        time(ours),
        time(theirs),
        times(theirs / ours) + " faster",
        times(target),
        met(theirs / ours >= target));
  }

  private void slower(String work, double large, double small, double target) {
    row(
        large / small,
        work,
        time(large),
        time(small),
        times(large / small) + " the time",
        "at most " + times(target),
        met(large / small <= target));
  }

  private void limit(String work, double bytes, int target) {
    row(
        bytes,
        work,
        "",
        "",
        "%.0f bytes".formatted(bytes),
        "at most %,d".formatted(target),
        met(bytes <= target));
  }

  private void other(String work, double nanos) {
    row(nanos, work, time(nanos));
  }

  private void header(String... titles) {
    out.append('\n');
    row(0, titles);
    out.append("|---".repeat(titles.length)).append("|\n");
  }

  /** Writes a row, unless its figure was not measured. */
  private void row(double figure, String... cells) {
    if (!Double.isNaN(figure)) {
      out.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String met(boolean met) {
    return met ? "yes" : "**no**";
  }

  private static String times(double ratio) {
    return (ratio < 10 ? "%.1fx" : "%,.0fx").formatted(ratio).replace(".0x", "x");
  }

  private static String time(double nanos) {
    List<String> units = List.of("ns", "µs", "ms", "s");
    int unit = 0;
    double value = nanos;
    for (; value >= 1000 && unit < units.size() - 1; unit++) {
      value /= 1000;
    }
    return (value < 10 ? "%.1f %s" : "%.0f %s").formatted(value, units.get(unit));
  }
}
