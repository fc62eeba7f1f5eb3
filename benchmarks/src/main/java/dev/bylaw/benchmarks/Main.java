package dev.bylaw.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * Runs the benchmarks, prints the ratios, and saves them as {@code benchmarks/target/report.md}.
 */
public final class Main {
  private Main() {}

  /** Takes JMH's own arguments. */
  public static void main(String[] args) throws Exception {
    Locale.setDefault(Locale.ROOT);
    Runner runner =
        new Runner(
            new OptionsBuilder()
                .parent(new CommandLineOptions(args))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .build());
    String report =
        Report.of(new Scores(runner.run()))
            + "\n%s inputs, %d cores, Java %s%n"
                .formatted(
                    Data.isReal() ? "Real" : "Generated",
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.version());
    Files.writeString(Path.of("benchmarks", "target", "report.md"), report);
    System.out.print(report);
  }
}
