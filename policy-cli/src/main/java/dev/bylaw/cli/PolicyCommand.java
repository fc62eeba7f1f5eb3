package dev.bylaw.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/** A command that loads policies, and so may need the application's extensions and resources. */
abstract class PolicyCommand implements Callable<Integer> {

  @Option(
      names = {"--classpath", "-cp"},
      paramLabel = "ENTRIES",
      description =
          "Folders and jars with the application's extensions and classpath: locations, as for java -cp. May be repeated.")
  private List<String> classPath = new ArrayList<>();

  private final PrintWriter err;

  PolicyCommand(PrintWriter err) {
    this.err = err;
  }

  /** Runs the command, and returns its exit status. */
  abstract int run(Application application);

  @Override
  public final Integer call() {
    try (Application application = new Application(classPath, err)) {
      application.findExtensions();
      int status = run(application);
      application.requireAllAnswered();
      return status;
    }
  }
}
