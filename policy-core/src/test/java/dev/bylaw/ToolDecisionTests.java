package dev.bylaw;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.load;
import static dev.bylaw.Policies.tool;
import static dev.bylaw.load.ToolPolicyBuilder.rule;
import static dev.bylaw.load.ToolPolicyBuilder.toolPolicy;
import static dev.bylaw.model.ToolPolicy.RuleAction.ALLOW;
import static dev.bylaw.model.ToolPolicy.RuleAction.DENY;
import static dev.bylaw.model.ToolPolicy.RuleAction.REQUIRE_APPROVAL;
import static dev.bylaw.model.ToolPolicy.RuleAction.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.ToolPolicyBuilder;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.Severity;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Tool policies built in Java, seen through the five-field decision. */
class ToolDecisionTests {
  private static PolicyDecision decide(ToolPolicyBuilder policy, ToolCall call) {
    return new PolicyLoader().add(policy).load().decide(ANONYMOUS, call).toPolicyDecision();
  }

  @Test
  void aMatchingAllowRuleAllows() {
    ToolPolicyBuilder policy =
        toolPolicy("test-policy")
            .version("1.0.0")
            .add(rule("rule-1", ALLOW).toolName("exec").reason("Exec tool allowed"));

    assertThat(decide(policy, tool("exec")))
        .isEqualTo(new PolicyDecision(true, null, List.of(), false, List.of("rule-1")));
  }

  @Test
  void aMatchingDenyRuleEndsTheEvaluation() {
    ToolPolicyBuilder policy =
        toolPolicy("test-policy")
            .add(rule("rule-1", ALLOW).toolName("exec").reason("Allow exec"))
            .add(rule("rule-2", DENY).commandPattern("rm -rf").reason("Dangerous command"));

    assertThat(decide(policy, tool("exec").withCommand("rm -rf /")))
        .isEqualTo(
            new PolicyDecision(
                false, "Dangerous command", List.of(), false, List.of("rule-1", "rule-2")));
  }

  @Test
  void aCallThatNeedsApprovalIsAllowedOnlyInTheFiveFieldView() {
    String reason = "High risk operations need approval";
    ToolPolicyBuilder policy =
        toolPolicy("test-policy")
            .add(rule("rule-1", REQUIRE_APPROVAL).riskLevel(RiskLevel.HIGH).reason(reason));
    Decision decision =
        new PolicyLoader()
            .add(policy)
            .load()
            .decide(ANONYMOUS, tool("exec").withRiskLevel(RiskLevel.HIGH));

    assertThat(decision.toPolicyDecision())
        .isEqualTo(new PolicyDecision(true, reason, List.of(), true, List.of("rule-1")));
    assertThat(decision.permitted()).isFalse();
  }

  @Test
  void aCriticalViolationDenies() {
    ToolPolicyBuilder policy =
        toolPolicy("test-policy")
            .violation(
                "violation-1",
                "riskLevel === \"critical\"",
                Severity.CRITICAL,
                "Critical risk not allowed");

    assertThat(decide(policy, tool("exec").withRiskLevel(RiskLevel.CRITICAL)))
        .isEqualTo(
            new PolicyDecision(false, "Critical risk not allowed", List.of(), false, List.of()));
  }

  @Test
  void aWarningViolationAllowsWithItsMessage() {
    ToolPolicyBuilder policy =
        toolPolicy("test-policy")
            .violation(
                "violation-1",
                "riskLevel === \"medium\"",
                Severity.WARNING,
                "Medium risk operation");

    assertThat(decide(policy, tool("exec").withRiskLevel(RiskLevel.MEDIUM)))
        .isEqualTo(
            new PolicyDecision(true, null, List.of("Medium risk operation"), false, List.of()));
  }

  @Test
  void everyKeyOfAFileCanBeBuiltInJava() {
    PolicyEngine engine =
        new PolicyLoader()
            .add(toolPolicy("base").add(rule("no-echo", DENY).command("echo")))
            .add(
                toolPolicy("chat")
                    .channels("telegram")
                    .add(
                        rule("note", WARN)
                            .senderIds("user123")
                            .channelIds("telegram")
                            .when("metadata.a == 1")))
            .add(
                toolPolicy("main")
                    .agents("main")
                    .defaultAction(ToolPolicy.Default.DENY)
                    .overrides("no-echo")
                    .add(rule("echo", ALLOW).command("echo").redirects().when(Map.of("all", true)))
                    .add(rule("early", WARN).priority(1)))
            .load();

    Decision decision =
        engine.decide(
            ANONYMOUS, tool("exec").withCommand("echo a > b").withMetadata(Map.of("a", 1)));

    assertThat(decision.outcome()).isEqualTo(Outcome.ALLOW);
    assertThat(decision.appliedRules()).containsExactly("early", "echo", "note");
  }

  @Test
  void anExceptionDeniesEvenWhereTheRuleWouldOnlyWarn() {
    PolicyEngine engine =
        load(
            "{id: p, rules: [{id: r, action: warn, match: {condition: 1 / arguments.n > 0 or true}}]}");

    Decision decision = engine.decide(ANONYMOUS, tool("a").withArguments(Map.of("n", 0)));

    assertThat(decision.outcome()).isEqualTo(Outcome.DENY);
    assertThat(decision.reason()).startsWith("Policy evaluation error");
    assertThat(decision.by()).isEqualTo("r");
  }

  @Test
  void aDecisionNamesTheSimpleCommandAtFault() {
    PolicyEngine engine =
        load(
            """
            id: p
            default: allow
            rules: [{id: wipe, action: deny, match: {command: rm -r}}]
            ---
            id: strict
            agents: strict
            default: deny
            rules: [{id: look, action: allow, match: {command: ls}}]
            """);
    ToolCall strict = ToolCall.of("strict", "exec", tool("exec").sender());

    assertThat(engine.decide(ANONYMOUS, tool("exec").withCommand("ls && rm -r a")).cause())
        .isEqualTo("it runs 'rm -r a'");
    assertThat(engine.decide(ANONYMOUS, strict.withCommand("ls | tee a")).cause())
        .isEqualTo("'tee a' is not granted");
    assertThat(engine.decide(ANONYMOUS, tool("exec").withCommand("ls; $X a")).cause())
        .contains("$X a");
    assertThat(engine.decide(ANONYMOUS, tool("exec").withCommand("rm $F a")).cause())
        .contains("an expansion in 'rm $F a'");
    assertThat(engine.explain(ANONYMOUS, strict.withCommand("pwd; rm -r a")).steps())
        .containsExactly(
            new Explanation.Step(
                "strict", "look", "allow", false, "it grants no part of the command"),
            new Explanation.Step("p", "wipe", "deny", true, "it matches 'rm -r a'"));
  }

  @Test
  void theCatalogNamesTheCommandArgument() {
    PolicyEngine engine = load("tools: {catalog: [{name: query, commandArgument: sql}]}");

    assertThat(engine.commandArgument("QUERY")).isEqualTo("sql");
    assertThat(engine.commandArgument("exec")).isEqualTo("command");
  }

  @Test
  void aPatternOnWritingSeesEveryOperatorThatWrites() {
    PolicyEngine engine =
        Policies.load(
            "{id: p, rules: [{id: r, match: {commandPattern: '> ?(/etc/|1)'}, action: deny}]}");
    Predicate<String> permitted =
        line ->
            engine
                .decide(
                    Policies.ANONYMOUS,
                    Policies.tool("exec").withArguments(Map.of("command", line)))
                .permitted();

    assertThat(List.of("echo >| /etc/x", "echo >& '/etc/x'")).noneMatch(permitted);
    assertThat(List.of("echo >| x", "cat /etc/x 2>&1")).allMatch(permitted);
  }
}
