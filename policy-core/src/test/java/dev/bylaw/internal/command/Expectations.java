package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Lines of a mark and a command: + is allowed, ? needs approval, and - is denied. ¶ breaks a line.
 */
final class Expectations {
  private Expectations() {}

  static Stream<DynamicTest> of(ShellGuard guard, String table) {
    return table.lines().map(line -> dynamicTest(line, () -> check(guard, line)));
  }

  private static void check(ShellGuard guard, String line) {
    Outcome wanted =
        switch (line.charAt(0)) {
          case '+' -> Outcome.ALLOW;
          case '?' -> Outcome.REQUIRE_APPROVAL;
          default -> Outcome.DENY;
        };
    Decision decision = guard.decide(line.substring(2).replace('¶', '\n'));
    assertThat(decision.outcome())
        .as("%s: %s, %s", line, decision.by(), decision.cause())
        .isEqualTo(wanted);
  }
}
