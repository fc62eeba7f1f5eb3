package dev.bylaw.cli;

import dev.bylaw.Decision;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.suite.Case;
import dev.bylaw.suite.CaseClock;
import dev.bylaw.suite.CaseReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.springframework.core.io.Resource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description =
        "Lists the calls whose outcome changes between two versions of the policies, widenings first.")
final class DiffCommand extends PolicyCommand {
  private static final Pattern SUITE = Pattern.compile("(?i).*\\.ya?ml");

  private final InputStream in;
  private final PrintWriter out;
  private final Changes changes = new Changes();
  private final CaseReader reader = new CaseReader();
  private final List<Problem> unread = new ArrayList<>();

  @Parameters(index = "0", paramLabel = "OLD", description = "The policies as they were.")
  private String before = "";

  @Parameters(index = "1", paramLabel = "NEW", description = "The policies as they would be.")
  private String after = "";

  @Parameters(
      index = "2..*",
      paramLabel = "CALLS",
      description =
          "Suites or folders of them, audit logs, or files of JSON lines; standard input if none.")
  private List<String> inputs = new ArrayList<>();

  DiffCommand(InputStream in, PrintWriter out, PrintWriter err) {
    super(err);
    this.in = in;
    this.out = out;
  }

  @Override
  int run(Application application) {

    if (inputs.isEmpty()) {
      replayLines(in, "stdin", application);
    }
    inputs.forEach(input -> replay(application.path(input), application));
    unread.addAll(reader.errors());
    unread.forEach(out::println);
    boolean same = changes.print(out, reader.skippedLines());
    return same && unread.isEmpty() ? Bylaw.OK : Bylaw.FINDINGS;
  }

  private void replay(Path input, Application application) {
    if (Files.isRegularFile(input) && !SUITE.matcher(input.toString()).matches()) {
      try (InputStream lines = Files.newInputStream(input)) {
        replayLines(lines, input.toString(), application);
      } catch (IOException e) {
        unread.add(
            new Problem(new Position(input.toString(), 0, 0), "the file cannot be read: " + e));
      }
      return;
    }
    for (Resource suite : reader.suitesUnder(input)) {
      for (List<Case> scenario : reader.scenarios(suite)) {
        scenario.forEach(new Replay(application)::compare);
      }
    }
  }

  private void replayLines(InputStream lines, String name, Application application) {
    Replay replay = new Replay(application);
    Lines.each(
        lines, name, out, (line, at) -> reader.logLine(name, at, line).ifPresent(replay::compare));
  }

  /** Both versions, freshly loaded, with limiters that the same calls drain. */
  private final class Replay {
    private final CaseClock clock = CaseClock.stopped();
    private final LoadedPolicies old;
    private final LoadedPolicies changed;

    Replay(Application application) {
      old = application.load(List.of(before), clock);
      changed = application.load(List.of(after), clock);
    }

    void compare(Case call) {
      clock.moveTo(call);
      Set<String> lacking = new TreeSet<>();
      changes.add(call, decide(old, call, lacking), decide(changed, call, lacking), lacking);
    }

    private Decision decide(LoadedPolicies policies, Case call, Set<String> lacking) {
      if (call.logged()) {
        lacking.addAll(
            policies.analysis().unknownsRead(call.principal(), call.call(), call::lacks));
      }
      return call.play(policies);
    }
  }
}
