package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bylaw.Outcome;
import dev.bylaw.internal.shell.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Prints the manual's figures, from real commands and the programs that shfmt finds in them. */
class RealCommandsTests {

  private static final Path DATA = Path.of("../../shared/data/shell-commands.jsonl");
  private static final List<String> PROGRAMS =
      List.of("awk", "cat", "cut", "echo", "grep", "head", "ls", "sed", "sort", "tail", "wc");

  /** A null list did not parse, and a null program is computed. */
  record Row(String command, List<String> programs) {

    List<String> names() {
      return programs.stream()
          .map(p -> p == null ? "" : p.substring(p.lastIndexOf('/') + 1))
          .toList();
    }

    String unreadable() {
      return Objects.toString(ShellGuard.parse(command).unreadable(), "");
    }
  }

  private static List<Row> rows;

  @BeforeAll
  static void readRows() throws IOException {
    assumeTrue(Files.exists(DATA), "the data set is not part of the project");
    JsonMapper json = new JsonMapper();
    rows =
        Files.readAllLines(DATA).stream()
            .map(line -> json.readValue(line, Row.class))
            .filter(row -> row.programs() != null)
            .toList();
  }

  private static double share(String what, List<Row> among, Predicate<Row> test) {
    long count = among.stream().filter(test).count();
    double percent = 100.0 * count / among.size();
    System.out.printf(Locale.ROOT, "%s: %d of %d (%.1f%%)%n", what, count, among.size(), percent);
    return percent;
  }

  @Test
  void nearlyAllThatShfmtParsesIsParsed() {
    assertThat(share("parsed", rows, row -> !row.unreadable().contains("does not parse")))
        .isGreaterThan(99);
    assertThat(share("readable", rows, row -> row.unreadable().isEmpty())).isGreaterThan(97);
  }

  @Test
  void noProgramThatShfmtFindsIsMissed() {
    for (Row row : rows) {
      Script line = ShellGuard.parse(row.command());
      List<String> found =
          line.commands().stream()
              .filter(step -> !step.words().isEmpty())
              .map(step -> step.words().get(0).text())
              .map(path -> path.substring(path.lastIndexOf('/') + 1))
              .toList();
      for (String name : row.names()) {
        boolean seen = name.isEmpty() ? line.unreadable() != null : found.contains(name);
        assertThat(seen).as("%s in %s", name, row.command()).isTrue();
      }
    }
  }

  @Test
  void anAllowListLetsNoOtherProgramThrough() {
    ShellGuard guard = ShellGuard.ofRule("allow", "find, " + String.join(", ", PROGRAMS));
    Set<String> free = Set.of("find", "true", "false", ":", "test", "[");
    Predicate<Row> allowed = row -> guard.outcome(row.command()) == Outcome.ALLOW;
    assertThat(rows.stream().filter(allowed).flatMap(row -> row.names().stream()))
        .allMatch(name -> PROGRAMS.contains(name) || free.contains(name));
    assertThat(share("allowed by the allow-list", rows, allowed)).isGreaterThan(31);
  }

  @Test
  void aDenyStopsEveryUseAndFewOtherCommands() {
    ShellGuard guard = ShellGuard.ofRule("deny", String.join(", ", PROGRAMS));
    Predicate<Row> stopped = row -> guard.outcome(row.command()) != Outcome.ALLOW;
    List<Row> uses =
        rows.stream().filter(row -> row.names().stream().anyMatch(PROGRAMS::contains)).toList();
    Pattern named = Pattern.compile("\\b(" + String.join("|", PROGRAMS) + ")\\b");
    List<Row> others = rows.stream().filter(row -> !named.matcher(row.command()).find()).toList();
    assertThat(share("uses of a denied program stopped", uses, stopped)).isEqualTo(100);
    assertThat(share("other commands stopped", others, stopped)).isLessThan(3);
  }

  @Test
  void theBlocklistStopsFewCommandsThatDeleteNothing() {
    ShellGuard guard = new ShellGuard(ShellGuard.blocklist().load());
    Pattern deletes = Pattern.compile("\\b(rm|delete|shred)\\b");
    List<Row> others = rows.stream().filter(row -> !deletes.matcher(row.command()).find()).toList();
    for (Outcome outcome : List.of(Outcome.DENY, Outcome.REQUIRE_APPROVAL)) {
      Predicate<Row> gets = row -> guard.outcome(row.command()) == outcome;
      share("block-list, " + outcome + ", all", rows, gets);
      assertThat(share("block-list, " + outcome + ", deleting nothing", others, gets))
          .isLessThan(outcome == Outcome.DENY ? 0.5 : 4);
    }
  }
}
