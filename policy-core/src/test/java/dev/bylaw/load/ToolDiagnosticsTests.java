package dev.bylaw.load;

import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tool policies that could be evaluated, but cannot be what their author meant. */
class ToolDiagnosticsTests {
  private static final String LIMITER = "condition: {rateLimiter: {permits: 9, per: 1h}}";

  private static String rule(String action, String match) {
    return "{id: p, rules: {id: r, action: %s, match: {%s}}}".formatted(action, match);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          toolName: 'Edit|Write'              -> 'Edit|Write' can match no tool
          toolName: 'mcp__.*'                 -> can match no tool
          toolName: '.*delete.*'              -> can match no tool
          toolName: 'Bash(git push:*)'        -> can match no tool
          toolName: '^exec$'                  -> can match no tool
          toolName: 'exec '                   -> can match no tool
          toolName: 'read_?'                  -> can match no tool
          senderIds: '^ann$'                  -> is compared exactly
          senderIds: 'ann,bob'                -> is compared exactly
          senderIds: '(ann|bob)'              -> is compared exactly
          channelIds: 'chat|mail'             -> is compared exactly
          command: '^git push'                -> a command is no regex
          command: 'git push$'                -> a command is no regex
          command: 'rm -[rf]'                 -> a command is no regex
          command: 'rm,shred'                 -> is no program
          command: 'git push \u2013force'     -> typographic dash
          commandPattern: 'rm -rf $HOME'      -> can match nothing
          commandPattern: 'echo $(curl)'      -> can match nothing
          commandPattern: 'git reset HEAD^'   -> can match nothing
          commandPattern: "rm -rf\\n"         -> ends in a line break
          """)
  void whatCanMatchNothingIsRefused(String match, String message) {
    assertThat(errors(rule("deny", match)))
        .singleElement()
        .asString()
        .startsWith("p.yml:1:")
        .contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "toolName: [github.*, mcp__files__*, 'a:b', a/b-c, 查询]",
        "senderIds: ['auth0|7', 'cn=ann,o=shop', '+15550100', Ann Lee, ann@example.org]",
        "command: ['[', g++, mkfs.ext4, 'rm -rf $HOME', 'git reset HEAD^']",
        "commandPattern: '(^|\\s)rm( |$)|[$^]a|\\$HOME|a$\\s*|b$( x)?| *^c'"
      })
  void unusualNamesAndPatternsLoad(String match) {
    assertThat(load(rule("deny", match)).policies().toolPolicies()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
          {id: p, agents: 'ops|intern', default: deny} -> is compared exactly
          {id: p, channels: a, rules: {id: r, action: deny, match: {channelIds: b}}} -> can match nothing
          {id: p, rules: {id: r, action: allow, match: {commandPattern: 'cd app && make'}}} -> one simple command at a time
          {tools: {catalog: {name: 'drop|truncate', riskLevel: high}}} -> can match no tool
          {tools: {catalog: {name: a, commandSyntax: none, commandArgument: b}}} -> remove one of the two
          {tools: {catalog: [{name: '*', commandSyntax: none}, {name: a, commandArgument: b}]}} -> move this entry before it
          {tools: {catalog: {name: a, commandSyntax: none}, policies: {id: p, rules: {id: r, action: deny, match: {toolName: a, commandPattern: b}}}}} -> has no command
          """)
  void aPolicyThatContradictsItselfIsRefused(String policy, String message) {
    assertThat(errors(policy)).singleElement().asString().contains(message);
  }

  private static String beside(String narrow, String limited) {
    return """
    id: p
    rules:
      - {id: look, action: allow, match: {%s}}
      - {id: cap, action: allow, match: {%s}}
    """
        .formatted(narrow, limited.replace("LIMITER", LIMITER));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      textBlock =
          """
          toolName: exec, command: ls               -> toolName: exec, LIMITER
          toolName: read_file                       -> LIMITER
          toolName: "db_read*"                      -> toolName: "db_*", LIMITER
          command: git status                       -> command: git, LIMITER
          senderIds: ann                            -> LIMITER
          toolName: pay, condition: hasRole('A')    -> toolName: pay, LIMITER
          command: ls, condition: hasRole('A')      -> condition: {bool: {and: [{authenticated: {}}, {rateLimiter: {permits: 9, per: 1h}}]}}
          """)
  void aLimiterThatGrantsMoreThanTheAllowListIsRefused(String narrow, String limited) {
    assertThat(errors(beside(narrow, limited)))
        .containsExactly(
            "p.yml:4:5: rule 'cap' grants all that it limits, which makes the narrower 'look' at p.yml:3:5 pointless;"
                + " move the limiter into that rule, or remove that rule");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      textBlock =
          """
          toolName: exec, command: ls     -> toolName: exec, command: ls, LIMITER
          toolName: exec                  -> toolName: exec, command: curl, LIMITER
          toolName: exec                  -> toolName: pay, LIMITER
          command: ls, redirects: true    -> command: [ls, cat], LIMITER
          command: ls                     -> condition: {bool: {and: [{authenticated: {}}, {rateLimiter: {permits: 9, per: 1h}}]}}
          """)
  void aLimiterThatLeavesTheOtherRuleItsPointLoads(String other, String limited) {
    assertThat(load(beside(other, limited)).policies().toolPolicies()).hasSize(1);
  }

  @Test
  void theLimiterMayStandInAnotherPolicyOrOnABroaderLevel() {
    String cap =
        "{id: caps, rules: {id: cap, action: allow, match: {%s}}}\n---\n".formatted(LIMITER);
    String look = "{id: p, %s rules: {id: look, action: allow, match: {command: ls}}}";

    assertThat(errors(cap + look.formatted(""))).singleElement().asString().contains("'look'");
    assertThat(errors(cap + look.formatted("agents: a, default: inherit,"))).hasSize(1);
    assertThat(load(cap + look.formatted("agents: a, default: deny,")).policies().toolPolicies())
        .hasSize(2);
  }

  @Test
  void aLimiterOpensNothingWhereAllIsAllowedAnyway() {
    assertThat(
            load("default: allow\n" + beside("command: ls", "LIMITER")).policies().toolPolicies())
        .hasSize(1);
  }
}
