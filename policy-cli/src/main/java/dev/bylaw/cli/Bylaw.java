package dev.bylaw.cli;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
    name = "bylaw",
    description = "Checks, tests and compares Bylaw policies.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Bylaw {
  static final int OK = 0;
  static final int FINDINGS = 1;

  private Bylaw() {}

  /** Runs a command, and exits with its status. */
  public static void main(String[] args) {
    System.exit(run(args, System.in, System.out, System.err));
  }

  static int run(String[] args, InputStream in, OutputStream stdout, OutputStream stderr) {
    PrintWriter out = new PrintWriter(stdout, false, StandardCharsets.UTF_8);
    PrintWriter err = new PrintWriter(stderr, true, StandardCharsets.UTF_8);
    CommandLine bylaw =
        new CommandLine(new Bylaw())
            .addSubcommand(new CheckCommand(out, err))
            .addSubcommand(new TestCommand(out, err))
            .addSubcommand(new DecideCommand(in, out, err))
            .addSubcommand(new DiffCommand(in, out, err))
            .addSubcommand(new CompareCommand(out, err));
    bylaw.getCommandSpec().version("bylaw " + Bylaw.class.getPackage().getImplementationVersion());
    try {
      bylaw.setExecutionExceptionHandler((failure, command, parsed) -> {
        if (!(failure instanceof PolicyLoadException)) {
          throw failure;
        }
        err.println(failure.getMessage());
        return FINDINGS;
      });
      return bylaw.setOut(out).setErr(err).setExpandAtFiles(false).execute(args);
    } catch (OutOfMemoryError e) {
      err.println(
          "Out of memory: loading takes about 2 KB a statement; give java more, as in java -Xmx2g -jar bylaw.jar");
      return FINDINGS;
    } finally {
      out.flush();
    }
  }

  /** An error of a whole input, which ends the command. */
  static PolicyLoadException failure(String source, String message) {
    return new PolicyLoadException(List.of(new Problem(new Position(source, 0, 0), message)));
  }

  static String count(long number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }
}
