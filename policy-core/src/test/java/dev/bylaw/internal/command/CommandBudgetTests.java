package dev.bylaw.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Policies;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandBudgetTests {
  @ParameterizedTest
  @ValueSource(strings = {"deny", "allow"})
  void allThePatternsOfACallShareOneBudget(String action) {
    String rules =
        IntStream.range(0, 100)
            .mapToObj(i ->
                "{id: r%d, action: %s, match: {commandPattern: '^.*a.*[bc]'}}".formatted(i, action))
            .collect(Collectors.joining(", ", "{id: p, default: allow, rules: [", "]}"));

    Decision decision = new ShellGuard(Policies.load(rules)).decide("a".repeat(1_000));

    assertThat(decision.outcome()).isEqualTo(Outcome.DENY);
    assertThat(decision.cause()).contains("the decision ran past its budget of work");
  }

  @Test
  void theBlocklistReadsALongHeredocWithinIt() {
    String body = "find the git log, then tee it to ./notes/a.txt > b\n".repeat(10_000);

    assertThat(
            new ShellGuard(ShellGuard.blocklist().load())
                .outcome("cat > a.md <<'END'\n" + body + "END"))
        .isEqualTo(Outcome.ALLOW);
  }
}
