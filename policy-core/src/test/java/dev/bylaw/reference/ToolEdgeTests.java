package dev.bylaw.reference;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.load;
import static dev.bylaw.Policies.loader;
import static dev.bylaw.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the model leaves out of tool decisions: causes, explanations, and odd commands. */
class ToolEdgeTests {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          deny  | command: rm, commandPattern: prod   | rm prod               | deny  | it runs 'rm prod'
          deny  | command: rm, commandPattern: prod   | cd prod; rm x         | deny  | it runs 'rm x'
          deny  | command: rm, commandPattern: prod   | rm x                  | allow |
          deny  | command: rm, commandPattern: prod   | ls prod               | allow |
          deny  | commandPattern: 'a; b'              | a; b                  | deny  |
          deny  | commandPattern: '^git .*--force'    | git -o $'a\\nb' --force | deny  | it runs 'git -o a b --force'
          deny  | commandPattern: '^git .*--force'    | git -o $'a\\nb'        | allow |
          deny  | condition: arguments.n > 1          | ls                    | deny  | arguments.n does not exist
          allow | condition: arguments.n > 1          | ls                    | deny  | r is undecided: arguments.n does not exist
          allow | commandPattern: ls                  | rm x; ls              | deny  | 'rm x' is not granted
          allow | commandPattern: ls                  | 'ls /../x'            | deny  | 'ls /../x' is not granted
          """)
  void aDecisionNamesItsCause(
      String action, String match, String command, String outcome, String cause) {
    PolicyEngine engine =
        load("{id: p, rules: [{id: r, action: %s, match: {%s}}]}".formatted(action, match));

    Decision decision = engine.decide(ANONYMOUS, tool("exec").withCommand(command));

    assertThat(decision.outcome()).hasToString(outcome);
    assertThat(decision.cause()).isEqualTo(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "# ls"})
  void aGrantOfCommandsNeedsAtLeastOne(String command) {
    PolicyEngine engine = load("{id: p, rules: [{id: r, action: allow, match: {command: ls}}]}");

    assertThat(engine.decide(ANONYMOUS, tool("exec").withCommand(command)).outcome())
        .isEqualTo(Outcome.DENY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          warn             | condition: authenticated                          | ALWAYS
          warn             | condition: 1 / arguments.n > 0                    | SOMETIMES
          warn             | condition: 1 / 0 > 0                              | SOMETIMES
          allow            | condition: {rateLimiter: {permitsPerSecond: 1}}   | SOMETIMES
          deny             | condition: authenticated                          | ALWAYS
          deny             | riskLevel: low                                    | NEVER
          deny             | riskLevel: high                                   | SOMETIMES
          require_approval | toolName: exec                                    | SOMETIMES
          """)
  void reachIsAsDefiniteAsItCanBe(String action, String match, Reach reach) {
    PolicyEngine engine =
        load(
            "{id: p, default: allow, rules: [{id: r, action: %s, match: {%s}}]}"
                .formatted(action, match));

    assertThat(engine.reach(ANONYMOUS, tool("exec"))).isEqualTo(reach);
  }

  @ParameterizedTest
  @CsvSource({"cat a, allow", "cat a$, deny"})
  void aPatternGrantsWhatXargsRunsOnlyIfItTakesMoreArguments(String pattern, String outcome) {
    PolicyEngine engine =
        load(
            "{id: p, rules: [{id: r, action: allow, match: {commandPattern: 'xargs|%s'}}]}"
                .formatted(pattern));

    assertThat(engine.decide(ANONYMOUS, tool("exec").withCommand("xargs cat a")).outcome())
        .hasToString(outcome);
  }

  @Test
  void aCommandPatternPastItsBudgetDenies() {
    PolicyEngine engine =
        load("{id: p, rules: [{id: r, action: warn, match: {commandPattern: '(.*a){20}b'}}]}");

    Decision decision = engine.decide(ANONYMOUS, tool("exec").withCommand("a".repeat(60)));

    assertThat(decision.outcome()).isEqualTo(Outcome.DENY);
    assertThat(decision.reason()).startsWith("Policy evaluation error");
  }

  @Test
  void aLimitedCallIsToldTheLongestWait() {
    PolicyEngine engine =
        loader(
                """
                id: p
                rules:
                  - {id: a, action: allow, match: {condition: {rateLimiter: {permits: 2, per: 2m}}}}
                  - {id: b, action: allow, match: {condition: {rateLimiter: {permits: 2, per: 2h}}}}
                  - {id: c, action: allow, match: {condition: {rateLimiter: {permits: 2, per: 2s}}}}
                """)
            .clock(() -> Instant.EPOCH)
            .load();
    engine.decide(ANONYMOUS, tool("mail"));
    engine.decide(ANONYMOUS, tool("mail"));

    assertThat(engine.decide(ANONYMOUS, tool("mail")).retryAfter()).isEqualTo(Duration.ofHours(1));
  }

  @Test
  void anExplanationAccountsForEveryRuleAndViolation() {
    PolicyEngine engine =
        load(
            """
            id: main
            agents: [main]
            default: inherit
            overrides: [old, older]
            rules:
              - {id: exec, action: allow, match: {toolName: exec}}
              - {id: small, action: allow, match: {condition: arguments.n < 5}}
              - {id: cat, action: allow, match: {command: cat}}
            ---
            id: defaults
            rules:
              - {id: no-exec, action: deny, match: {toolName: exec}}
              - {id: no-mail, action: deny, match: {toolName: mail}}
              - {id: old, action: deny, match: {}}
              - {id: no-rm, action: deny, match: {command: rm}}
              - {id: large, action: warn, match: {condition: arguments.n > 5}}
              - {id: signed-in, action: warn, match: {condition: authenticated}}
            violations:
              - {id: older, condition: 'true', severity: critical, message: Refused}
              - {id: zero, condition: 1 / arguments.zero > 0, severity: warning, message: Odd}
            """);
    ToolCall call = tool("exec").withCommand("ls").withArguments(Map.of("zero", 0));

    List<String> steps =
        engine.explain(ANONYMOUS, call).steps().stream()
            .map(step -> (step.matched() ? "+ " : "- ") + step.rule() + ": " + step.detail())
            .toList();

    assertThat(steps)
        .containsExactly(
            "+ exec: it covers the call, and has no condition",
            "- small: the condition is undecided, as arguments.n does not exist: arguments.n < 5",
            "- cat: it grants no part of the command",
            "- no-exec: a more specific policy grants this tool by name",
            "- no-mail: toolName does not match",
            "- old: a more specific policy overrides it",
            "- no-rm: the command does not match",
            "+ large: the condition is undecided, as arguments.n does not exist: arguments.n > 5",
            "- signed-in: the condition is false: authenticated",
            "- older: a more specific policy overrides it",
            "+ zero: java.lang.ArithmeticException: Division by zero");
  }
}
