package dev.bylaw.reference;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static dev.bylaw.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Corners of conditions that generated cases do not reach. */
class ConditionEdgeTests {
  private static final ToolCall CALL =
      tool("Admin.wipe")
          .withCommand(List.of("rm", "-rf"))
          .withArguments(Map.of("five", 5, "text", "5.0", "big", 9_007_199_254_740_993L));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          toolName.toLowerCase() == 'ADMIN.WIPE'                                   | TRUE
          agentId.toLowerCase() == 'MAIN'                                          | FALSE
          "(toolName ?: 'none') == 'ADMIN.WIPE'"                                   | TRUE
          {path: {part: toolName, pattern: 'Admin.*', options: {separator: .}}}    | TRUE
          {eq: {part: arguments.text, value: '#{arguments.five}'}}                 | UNDECIDED
          {eq: {part: agentId, value: 'x#{agentId}'}}                              | FALSE
          "{agentId, 'x'}.contains('main')"                                        | TRUE
          "{metadata.none}.contains('x')"                                          | FALSE
          arguments.big == 9007199254740992                                        | FALSE
          arguments.five < 5.5                                                     | TRUE
          command.contains('rm -rf')                                               | UNDECIDED
          """)
  void comesTo(String condition, Truth expected) {
    Decision decision = load(violation(condition)).decide(ANONYMOUS, CALL);

    Truth undecidedOrTrue = decision.cause() == null ? Truth.TRUE : Truth.UNDECIDED;
    assertThat(decision.permitted() ? Truth.FALSE : undecidedOrTrue).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "agentId == principal.roles",
        "principal.roles < 1",
        "1 < principal.roles",
        "principal.roles + 1 == 2",
        "1 + principal.roles == 2",
        "principal.roles.toLowerCase() == 'a'",
        "principal.roles.startsWith('a')",
        "principal.roles matches 'a'",
        "agentId.startsWith(principal.roles)",
        "agentId.contains(principal.roles)",
        "host(principal.roles) == 'a'",
        "isUnder(principal.roles, '/a')",
        "isUnder('/a', principal.roles)",
        "hasRole(principal.roles)",
        "hasAuthority(principal.roles)",
        "{in: {part: principal.roles, value: [a]}}",
        "{eq: {part: agentId, value: 'x#{principal.roles}'}}"
      })
  void aListWhereOneValueBelongsIsALoadError(String condition) {
    assertThat(errors(violation(condition))).singleElement().asString().contains("is a list");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "riskLevel == 'hgih'",
        "riskLevel > 'hgih'",
        "\"'hgih' < riskLevel\"",
        "{in: {part: riskLevel, value: [hgih]}}"
      })
  void aMisspeltRiskLevelIsALoadError(String condition) {
    assertThat(errors(violation(condition)))
        .singleElement()
        .asString()
        .contains("risk level 'hgih'");
  }

  @ParameterizedTest
  @CsvSource({
    "192.0.2.255, 192.0.2.128/25, true",
    "192.0.2.127, 192.0.2.128/25, false",
    "192.0.2.256, 192.0.2.0/24, false",
    "192.0.2.0001, 192.0.2.0/24, false",
    "192.0.2.9, 0.0.0.0/0, true",
    "192.0.2.9, 192.0.2.9/32, true"
  })
  void anAddressIsInARange(String address, String range, boolean inside) {
    String yaml = "{id: p, statements: [{action: /, condition: hasIpAddress('" + range + "')}]}";
    Request request = Request.builder("GET", "/").remoteIp(address).build();

    assertThat(load(yaml).decide(ANONYMOUS, request).permitted()).isEqualTo(inside);
  }

  @ParameterizedTest
  @CsvSource({
    "hasRole('A') or hasRole('B'), hasRole('A'), 1",
    "hasRole('A') or hasRole('B'), hasRole('C'), 0",
    "hasRole('A'), hasRole('C') or hasRole('D'), 0"
  })
  void anAllowIsReportedOnlyIfAnotherConditionCoversItsOwn(
      String broad, String narrow, int warnings) {
    String yaml =
        "{id: p, statements: [{action: /**, condition: %s}, {action: /a, condition: %s}]}"
            .formatted(broad, narrow);

    assertThat(load(yaml).policies().warnings()).hasSize(warnings);
  }

  private static String violation(String condition) {
    return """
    id: p
    violations:
      - id: v
        severity: critical
        message: Refused
        condition: %s
    """
        .formatted(condition);
  }
}
