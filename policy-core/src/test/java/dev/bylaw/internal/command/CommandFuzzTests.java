package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.bylaw.internal.shell.Script;
import dev.bylaw.internal.shell.SimpleCommand;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for any text at all. Jazzer searches for exceptions when JAZZER_FUZZ=1. */
class CommandFuzzTests {

  private static final CommandMatcher MATCHER = CommandMatcher.parse("rm a -rf|--force");

  static Stream<String> lines() {
    return Stream.of(
            CommandLineTests.syntax(),
            CommandLineTests.wrapped(),
            CommandLineTests.mentions(),
            CommandLineTests.broken(),
            CommandLineTests.computed(),
            CommandLineTests.partlyReadable(),
            CommandStepTests.ungrantable(),
            CommandStepTests.writing())
        .flatMap(table -> table);
  }

  static Stream<byte[]> seeds() {
    return lines().map(line -> line.getBytes(StandardCharsets.ISO_8859_1));
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "3m")
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void anyTextIsReadSoundly(byte[] bytes) {
    check(new String(bytes, StandardCharsets.ISO_8859_1));
  }

  @Test
  void aLineCutOffAnywhereIsReadSoundly() {
    lines()
        .forEach(line -> {
          for (int end = 0; end <= line.length(); end++) {
            check(line.substring(0, end));
          }
        });
  }

  private static void check(String text) {
    Script line = ShellGuard.parse(text);
    for (SimpleCommand step : line.commands()) {
      assertThat(step.display()).as(text).isNotEmpty().doesNotContain("\n");
      assertThat(step.grantable() || step.needsGrant()).as(text).isTrue();
      if (MATCHER.grants(step)) {
        assertThat(MATCHER.restricts(step)).as(text).isEqualTo(CommandMatcher.Match.YES);
      }
    }
    // No text hides a command before it, and only unreadable text hides one after it.
    assertThat(texts(ShellGuard.parse("touch x\n" + text))).as(text).contains("touch x");
    Script followed = ShellGuard.parse(text + "\n\ntouch x");
    if (followed.unreadable() == null) {
      assertThat(texts(followed)).as(text).contains("touch x");
    }
    Script wrapped = ShellGuard.parse("bash -c -- " + ShellGuard.quote(text));
    if (!wrapped.tooDeep() && !line.tooDeep()) {
      assertThat(texts(wrapped).containsAll(texts(line))).as(text).isTrue();
      assertThat(wrapped.unreadable() == null).as(text).isEqualTo(line.unreadable() == null);
    }
  }

  private static List<String> texts(Script line) {
    return line.commands().stream().map(SimpleCommand::text).toList();
  }
}
