package dev.bylaw.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.analysis.Comparison;
import dev.bylaw.analysis.Comparison.Change;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class ComparisonTests {
  @Test
  void anOpeningIsPutIntoWordsWithACallThatShowsIt() {
    String refund =
        "{action: 'order:refund', condition: \"hasRole('SUPPORT') and resource.total <= %d\"}";
    Comparison comparison =
        statements(refund.formatted(100)).compareWith(statements(refund.formatted(500)));

    assertThat(comparison.changes())
        .singleElement()
        .satisfies(change -> {
          assertThat(change)
              .hasToString(
                  "Opened: order:refund, to role SUPPORT, when resource.total is over 100 and at most 500");
          assertThat(change.example())
              .hasToString(
                  "{action=order:refund, resource={total=500}, principal={id=user, roles=[SUPPORT]}}");
        });
    assertThatThrownBy(comparison::assertOpensNothing)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("over 100");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          authenticated | hasRole('A') | Refused: d, to callers who have signed in, without role A
          resource.n > 1 and resource.n < 5 | resource.n < 5 and not (resource.n <= 1) |
          resource.t == 'a' | {'b', 'a'}.contains(resource.t) | Opened: d, to anyone, when resource.t is 'b'
          resource.t == 'a' or resource.t != 'a' | true | Opened: d, to anyone, when resource.t is missing or unreadable
          resource.a <= resource.b | resource.b > resource.a | Refused: d, to anyone, when resource.a <= resource.b and not (resource.b > resource.a)
          resource.t.startsWith('a/') | resource.t.startsWith('a/b') | Refused: d, to anyone, when resource.t.startsWith('a/') and not (resource.t.startsWith('a/b'))
          now() - resource.at < duration('5m') | now() - resource.at < duration('1h') | Opened: d, to anyone, when now() - resource.at is at least duration('5m') and under duration('1h')
          false | resource.shares.any(s, s.user == principal.id and s.level == 'EDIT') | Opened: d, to anyone, when resource.shares.any(s, s.user == principal.id and s.level == 'EDIT')
          false | resource.members[principal.id] == 'editor' | Opened: d, to anyone, when resource.members[principal.id] is 'editor'
          false | hasIpAddress('192.0.2.0/24') | Opened: d, to anyone, when request.remoteIp is in 192.0.2.0/24
          """)
  void aChangedCondition(String before, String after, String said) {
    String allow = "{action: d, condition: \"%s\"}";
    assertThat(lines(statements(allow.formatted(before)), statements(allow.formatted(after))))
        .isEqualTo(said == null ? "" : said);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {action: GET /a/b} | {action: /a/**} | Opened: part of /a/**, to anyone
          {action: /a/**} | {action: [/a, /a/, /a/*/**]} |
          {action: 'd:*'}, {action: 'd:x', effect: deny, condition: resource.locked} | {action: 'd:*'} | Opened: d:x, to anyone, when resource.locked is true (or unreadable)
          {action: '/u/{a}', condition: request.path.var.a == principal.id} | {action: '/u/{b}', condition: request.path.var.b == principal.id} |
          {action: '/u/#{principal.id}'} | {action: '/u/#{principal.id}/**'} | Opened: part of /u/#{principal.id}/**, to callers who have signed in
          {action: /f/**} | {action: /f/*.pdf} | Refused: part of /f/**, to anyone
          {action: /t, condition: {time: {from: '09:00', to: '17:00'}}} | {action: /t} | Opened: /t, to anyone, when not (the time is from 09:00 to 17:00 in UTC)
          """)
  void aChangedStatement(String before, String after, String said) {
    assertThat(lines(statements(before), statements(after))).isEqualTo(said == null ? "" : said);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {action: d, condition: "resource.t matches 'a.+'"} | {action: d, condition: "resource.t matches '[ab].+'"} | Unknown: d, to anyone, when resource.t matches
          {action: d, condition: {plan: {is: gold}}} | {action: d, condition: {plan: {is: silver}}} | Unknown: d, to anyone, when plan:
          {action: d, condition: {rateLimiter: {permits: 5, per: 1m}}} | {action: d} | Unknown: d, whose rate limit is changed
          {action: d, condition: "not permitted('f', resource.f)"}, {action: f} | {action: d, condition: "not permitted('f', resource.f)"}, {action: f, condition: resource.a == resource.b} | Unknown: d, to anyone
          {action: d, condition: "permitted('f', resource.f)"} , {action: f, condition: hasRole('A')} | {action: d, condition: "permitted('f', resource.f)"}, {action: f} | Unknown: whatever asks permitted('f')
          """)
  void whatCannotBeSettledIsNeverCalledUnchanged(String before, String after, String said) {
    assertThat(lines(statements(before), statements(after))).contains(said);
    assertThat(statements(before).compareWith(statements(after)).opensNothing()).isFalse();
    assertThat(statements(before).compareWith(statements(before)).changes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          deny | {action: allow, match: {toolName: pay, condition: arguments.sum <= 100}} | {action: allow, match: {toolName: pay, condition: arguments.sum <= 500}} | Opened: tool pay, to anyone, when arguments.sum is over 100 and at most 500
          deny | {action: allow, match: {command: git}} | {action: allow, match: {command: git status}} | Refused: any tool, to anyone, when it runs 'git'
          deny | {action: allow, match: {toolName: x, senderIds: ann}} | {action: allow, match: {toolName: x, senderIds: [ann, bob]}} | Opened: tool x, to sender bob
          allow | {action: deny, match: {command: git push}} | {action: require_approval, match: {command: git push}} | Opened: any tool, to anyone, when it runs 'git push' (deny becomes require_approval)
          allow | {action: deny, match: {condition: "riskLevel >= 'high'"}} | {action: deny, match: {riskLevel: high}} |
          allow | {action: require_approval, match: {toolName: x}} | {action: require_approval, approval: {by: caller}, match: {toolName: x}} | Unknown: tool x, as the approval of r is changed; Refused: perhaps tool x, as the approval of r is changed
          """)
  void aChangedToolRule(String fallback, String before, String after, String said) {
    String policy = "{id: t, default: " + fallback + ", rules: [{id: r, %s]}";
    assertThat(
            lines(
                load(policy.formatted(before.substring(1))),
                load(policy.formatted(after.substring(1)))))
        .isEqualTo(said == null ? "" : said);
  }

  @Test
  void aPolicysOwnLimiterCountsAlsoWhereItAllowsNothing() {
    String both =
        "policies: [{id: p, statements: [{action: /a}]}, {id: q, condition: %s, statements: [{action: /b, effect: deny}]}]";
    assertThat(
            lines(
                load(both.formatted("{rateLimiter: {permits: 1, per: 1s}}")),
                load(both.formatted("true"))))
        .isEqualTo("Unknown: any call, as the rate limit of q is changed");
  }

  @Test
  void aChangeIsFoundBesideTheWholeBlockList() {
    String own =
        "{id: t, rules: [{id: r, action: deny, match: {toolName: pay, condition: arguments.sum > %d}}]}";
    IntFunction<LoadedPolicies> version =
        most ->
            new PolicyLoader()
                .add(new PolicySource("p.yml", own.formatted(most)))
                .locations(
                    List.of("classpath:bylaw/shell-blocklist.yml"),
                    new PathMatchingResourcePatternResolver())
                .load();
    assertThat(lines(version.apply(100), version.apply(500)))
        .startsWith("Opened: tool pay, to anyone, when arguments.sum is over 100 and at most 500");
  }

  @Test
  void aCatalogThatLowersARiskOpensItsTool() {
    String tools =
        "tools: {catalog: [{name: rm, riskLevel: %s}], policies: [{id: t, default: allow, rules: [{id: r, action: deny, match: {riskLevel: high}}]}]}";
    assertThat(lines(load(tools.formatted("high")), load(tools.formatted("low"))))
        .startsWith("Opened: tool rm, to anyone");
  }

  @Test
  void aTenantLearnsNothingOfTheConfiguredConditions() {
    LoadedPolicies configured =
        statements("{action: /a, effect: deny, condition: \"request.header.key != 'sesame'\"}")
            .withCeiling(TenantBounds.of(List.of("/**"), List.of()));
    PolicySource own =
        new PolicySource(
            "own.yml", "{id: own, tenantId: t, statements: [{action: /a}, {action: /b}]}");
    LoadedPolicies next = configured.with(List.of(configured.compile("t", List.of(own))));

    assertThat(configured.compareWith(next, "u").changes()).isEmpty();
    List<Change> changes = configured.compareWith(next, "t").changes();
    assertThat(changes)
        .extracting(Change::text)
        .containsExactly(
            "/a, to anyone, when a condition that is not shown allows it", "/b, to anyone");
    assertThat(changes)
        .extracting(Change::example)
        .containsExactly(
            null, Map.of("request", "GET /b", "principal", Map.of("id", "user", "tenantId", "t")));
  }

  @Test
  void aChangeAmongManyStatementsOnOneActionIsFound() {
    assertThat(lines(crowd(7), crowd(8)))
        .startsWith("Opened: d, to role R500, without")
        .doesNotContain("Unknown");
  }

  private static LoadedPolicies crowd(int changed) {
    return statements(
        IntStream.range(0, 1_000)
            .mapToObj(i ->
                "{action: d, condition: hasRole('R%d') and resource.n <= %d}"
                    .formatted(i, i == 500 ? changed : i))
            .collect(Collectors.joining(",\n")));
  }

  private static String lines(LoadedPolicies before, LoadedPolicies after) {
    return before.compareWith(after).changes().stream()
        .map(Change::toString)
        .collect(Collectors.joining("; "));
  }

  private static LoadedPolicies statements(String statements) {
    return load("{id: p, statements: [" + statements + "]}");
  }

  private static LoadedPolicies load(String text) {
    return new PolicyLoader()
        .tolerateFirstMatch()
        .extension(registry -> registry.condition("plan", _ -> _ -> false))
        .add(new PolicySource("p.yml", text))
        .load();
  }
}
