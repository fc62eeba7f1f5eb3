package dev.bylaw.cli;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.suite.CaseReader;
import dev.bylaw.suite.CaseResult;
import dev.bylaw.suite.SuiteRunner;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.io.Resource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description = "Runs suites, explains each failure, and lists what no case reached.")
final class TestCommand extends PolicyCommand {
  private final PrintWriter out;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Suite files, or folders of them.")
  private List<String> paths = List.of();

  @Option(
      names = "--policies",
      paramLabel = "PATH",
      description = "The policies for scenarios that name none. May be repeated.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--strict",
      description = "Exit with 1 also if a statement or rule is not reached.")
  private boolean strict;

  private int passed;
  private int failed;

  TestCommand(PrintWriter out, PrintWriter err) {
    super(err);
    this.out = out;
  }

  @Override
  int run(Application application) {
    PolicyLoader loader = application.loaderOf(policies).tolerateFirstMatch();
    SuiteRunner runner =
        policies.isEmpty() ? new SuiteRunner(application.extensions()) : new SuiteRunner(loader);
    CaseReader reader = new CaseReader();
    for (String path : paths) {
      reader.suitesUnder(application.path(path)).forEach(suite -> run(runner, suite));
    }
    reader.errors().forEach(out::println);
    failed += reader.errors().size();
    runner.unreached().forEach(out::println);
    out.println(passed + " passed, " + failed + " failed");
    return failed > 0 || (strict && !runner.unreached().isEmpty()) ? Bylaw.FINDINGS : Bylaw.OK;
  }

  private void run(SuiteRunner runner, Resource suite) {
    try {
      String previous = null;
      for (CaseResult result : runner.run(suite)) {
        String failure = result.failure();
        if (failure == null) {
          passed++;
          continue;
        }
        failed++;
        out.println(result.position() + ": FAILED " + result.scenario() + ": " + result.name());
        out.print((failure.equals(previous) ? "as above" : failure).indent(4));
        previous = failure;
      }
    } catch (PolicyLoadException e) {
      e.problems().forEach(out::println);
      failed++;
    }
  }
}
