package dev.bylaw.cli;

import dev.bylaw.analysis.Comparison;
import dev.bylaw.analysis.Comparison.Change;
import dev.bylaw.analysis.Comparison.Kind;
import dev.bylaw.load.LoadedPolicies;
import java.io.PrintWriter;
import java.time.InstantSource;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

@Command(
    name = "compare",
    description =
        "Works out what a new version of the policies opens and refuses. Exits with 0 only if nothing is opened or unknown.")
final class CompareCommand extends PolicyCommand {
  private final PrintWriter out;
  private final PrintWriter err;

  @Parameters(index = "0", paramLabel = "OLD", description = "The policies as they were.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "NEW", description = "The policies as they would be.")
  private String after = "";

  @Option(
      names = "--witnesses",
      description = "Print just the opening calls, as the JSON lines that decide reads.")
  private boolean witnesses;

  CompareCommand(PrintWriter out, PrintWriter err) {
    super(err);
    this.out = out;
    this.err = err;
  }

  @Override
  int run(Application application) {
    LoadedPolicies old = application.load(List.of(before), InstantSource.system());
    Comparison comparison =
        old.compareWith(application.load(List.of(after), InstantSource.system()));
    // What an extension could not answer is reported as unknown, and is no error here.
    application.forgetUnanswered();
    if (witnesses) {
      comparison.changes().stream()
          .filter(it -> it.kind() != Kind.REFUSED)
          .forEach(this::printWitness);
    } else {
      comparison.changes().forEach(this::print);
      out.printf(
          "%d opened, %d unknown, %d refused%n",
          count(comparison, Kind.OPENED),
          count(comparison, Kind.UNKNOWN),
          count(comparison, Kind.REFUSED));
    }
    return comparison.opensNothing() ? Bylaw.OK : Bylaw.FINDINGS;
  }

  private void printWitness(Change change) {
    if (change.example() == null) {
      err.println(change);
    } else {
      out.println(JsonMapper.shared().writeValueAsString(change.example()));
    }
  }

  private void print(Change change) {
    out.println(change);
    if (change.example() != null) {
      out.println("  " + JsonMapper.shared().writeValueAsString(change.example()));
    }
  }

  private static long count(Comparison comparison, Kind kind) {
    return comparison.changes().stream().filter(change -> change.kind() == kind).count();
  }
}
