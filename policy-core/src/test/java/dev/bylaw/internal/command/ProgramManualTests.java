package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bylaw.internal.shell.Options.Arity;
import dev.bylaw.internal.shell.Options.Spec;
import dev.bylaw.internal.shell.Program;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the table to the help of those programs that are installed. Nothing but the help is run.
 * Versions differ in which options they have, so only most must be there; but none may take a value
 * in the help and none in the table, or the reverse, or have another synonym.
 */
@EnabledIfEnvironmentVariable(named = "BYLAW_PROGRAM_TESTS", matches = "true")
class ProgramManualTests {
  /**
   * The help of wget leaves out a value, and those of xargs and kubectl show one that is optional.
   */
  private static final List<String> MISDESCRIBED =
      List.of("--help", "--version", "--max-redirect", "--max-lines", "--insecure-skip-tls-verify");

  private static final String PROGRAMS =
      """
      base64 cat chmod chown chroot chrt cp curl cut date diff du env file find flock gawk grep gzip \
      head ionice ln ls make mkdir mv nice nl nsenter patch prlimit psql readlink rg rm rmdir \
      rsync sed setpriv setsid sha256sum shred sort stat stdbuf strace sudo tail tar taskset tee \
      timeout touch tree truncate uniq unshare watch wc wget xargs node docker kubectl helm cargo\
      """;
  private static final String SUBCOMMANDS =
      """
      git add,git apply,git archive,git branch,git checkout,git clean,git clone,git commit,\
      git fetch,git grep,git init,git merge,git pull,git push,git rebase,git reset,git restore,\
      git rm,git status,git switch,git tag,docker exec,docker run,pip install,uv run\
      """;

  /** The start of a line that describes an option: its names, and what follows the last. */
  private static final Pattern DESCRIPTION =
      Pattern.compile(
          "(?m)^ {1,8}(?:(-\\w)(?: [A-Z<]\\S*|=\\S+)?, +)?(--[\\w-]+)"
              + "(\\[=|=|\\[?$| {2}|\\t| <| \\[| [A-Z_]{2,}\\b| (?:string|list|int|bytes)\\b)");

  static Stream<String> commands() {
    return Stream.concat(Stream.of(PROGRAMS.split(" ")), Stream.of(SUBCOMMANDS.split(",")));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void theEntryAgreesWithTheHelp(String command, @TempDir Path folder) throws Exception {
    List<String> words = List.of(command.split(" "));
    String help = help(words, folder).replace("[no-]", "");
    assumeTrue(
        help.contains("--") && help.lines().count() > 8, "it is not installed, or has no help");
    Program entry = Objects.requireNonNull(ProgramTable.builtIn().named(words.getFirst()));
    Program program = words.size() == 1 ? entry : entry.subcommands().get(words.get(1));

    List<String> faults = new ArrayList<>();
    for (Matcher described = DESCRIPTION.matcher(help); described.find(); ) {
      Spec spec =
          MISDESCRIBED.contains(described.group(2))
              ? null
              : program.options().named(described.group(2));
      Spec letter = described.group(1) == null ? null : program.options().named(described.group(1));
      if (spec != null && contradicts(spec.arity(), described.group(3))) {
        faults.add(described.group().strip() + " is listed with " + spec.arity());
      }
      boolean otherLetter = spec != null && spec.names().stream().anyMatch(it -> it.length() == 2);
      if (otherLetter && letter != null && !letter.equals(spec)) {
        faults.add(described.group().strip() + " is listed as " + spec.names());
      }
    }
    assertThat(faults).isEmpty();

    List<String> missing =
        program.options().names().stream()
            .filter(name -> !List.of("--help", "--version", "-NUM").contains(name))
            .filter(
                name -> !Pattern.compile(Pattern.quote(name) + "(?![\\w-])").matcher(help).find())
            .toList();

    assertThat(missing).hasSizeLessThanOrEqualTo(program.options().names().size() / 2);
  }

  /** Some programs show a default, as in {@code --force=false}, where no value need follow. */
  private static boolean contradicts(Arity arity, String after) {
    if (after.isBlank()) {
      return arity == Arity.VALUE && !after.isEmpty();
    }
    return after.contains("[") ? arity == Arity.VALUE && after.equals("[=") : arity != Arity.VALUE;
  }

  private static String help(List<String> words, Path folder) throws InterruptedException {
    List<String> line = new ArrayList<>(words);
    line.addAll(
        switch (words.getFirst()) {
          case "git" -> List.of("-h");
          case "curl" -> List.of("--help", "all");
          case "kubectl" -> List.of("options");
          default -> List.of("--help");
        });
    Path output = folder.resolve("help.txt");
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().put("LC_ALL", "C");
    try {
      Process process = builder.start();
      process.getOutputStream().close();
      if (!process.waitFor(20, TimeUnit.SECONDS)) {
        process.destroyForcibly();
      }
      return Files.readString(output, StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      return "";
    }
  }
}
