package dev.bylaw.cli;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.model.PolicySet;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Loads policies, and prints every error and warning with its place.")
final class CheckCommand extends PolicyCommand {
  private final PrintWriter out;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Policy files, folders of them, classpath: locations, or an application.yml.")
  private List<String> paths = List.of();

  @Option(names = "--strict", description = "Exit with 1 on warnings too.")
  private boolean strict;

  CheckCommand(PrintWriter out, PrintWriter err) {
    super(err);
    this.out = out;
  }

  @Override
  int run(Application application) {
    PolicySet set;
    try {
      set = application.check(paths).policies();
    } catch (PolicyLoadException e) {
      e.problems().forEach(out::println);
      out.println(Bylaw.count(e.problems().size(), "error", "errors"));
      return Bylaw.FINDINGS;
    }
    set.warnings()
        .forEach(warning -> out.println(warning.position() + ": warning: " + warning.message()));
    int statements = set.policies().stream().mapToInt(policy -> policy.statements().size()).sum();
    int rules =
        set.toolPolicies().stream()
            .mapToInt(policy -> policy.rulesAndLimits().size() + policy.violations().size())
            .sum();
    out.printf(
        "%s, %s, %s, %s%n",
        Bylaw.count(set.policies().size() + set.toolPolicies().size(), "policy", "policies"),
        Bylaw.count(statements, "statement", "statements"),
        Bylaw.count(rules, "tool rule", "tool rules"),
        Bylaw.count(set.warnings().size(), "warning", "warnings"));
    return strict && !set.warnings().isEmpty() ? Bylaw.FINDINGS : Bylaw.OK;
  }
}
