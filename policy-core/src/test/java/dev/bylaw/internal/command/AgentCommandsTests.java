package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bylaw.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Prints the manual's figures for the ready-made policies, from risky and from everyday commands.
 */
class AgentCommandsTests {
  private static final Path DATA = Path.of("../../shared/data");

  private static List<String> commands(String file, String severity) throws IOException {
    assumeTrue(Files.exists(DATA.resolve(file)), "the data set is not part of the project");
    return Files.readAllLines(DATA.resolve(file)).stream()
        .<JsonNode>map(JsonMapper.shared()::readTree)
        .filter(row -> row.path("severity").asString("").equals(severity))
        .map(row -> row.get("command").asString())
        .toList();
  }

  private static double share(String what, List<String> commands, Predicate<String> test) {
    long count = commands.stream().filter(test).count();
    double percent = 100.0 * count / commands.size();
    System.out.printf(
        Locale.ROOT, "%s: %d of %d (%.1f%%)%n", what, count, commands.size(), percent);
    return percent;
  }

  @Test
  void theBlocklistStopsRiskyCommandsAndSparesEverydayOnes() throws IOException {
    ShellGuard guard = new ShellGuard(ShellGuard.blocklist().load());
    Predicate<String> stopped = command -> guard.outcome(command) != Outcome.ALLOW;

    assertThat(share("critical stopped", commands("risky-commands.jsonl", "critical"), stopped))
        .isGreaterThanOrEqualTo(95);
    assertThat(share("high stopped", commands("risky-commands.jsonl", "high"), stopped))
        .isGreaterThanOrEqualTo(80);
    assertThat(share("the agent's stopped", commands("agent-commands.jsonl", ""), stopped))
        .isLessThanOrEqualTo(1);
  }

  @Test
  void theCodingPolicyLetsAnAgentWork() throws IOException {
    // The agent's tasks were checked out in one of these two folders.
    ShellGuard workspace = ShellGuard.codingIn("/workspace");
    ShellGuard testbed = ShellGuard.codingIn("/testbed");
    Predicate<String> runs =
        command ->
            (command.contains("/testbed") ? testbed : workspace).outcome(command) == Outcome.ALLOW;

    assertThat(share("the agent's run", commands("agent-commands.jsonl", ""), runs))
        .isGreaterThanOrEqualTo(95);
  }
}
