package dev.bylaw.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Explanation;
import dev.bylaw.Policies;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TenantBoundsTests {
  private static final TenantBounds BOUNDS =
      TenantBounds.of(
          List.of(
              "/docs/**",
              "GET /reports/*.pdf",
              "POST /reports/*.pdf",
              "/t/#{tenantId}/**",
              "/n/{id:\\d+}",
              "doc:*"),
          List.of("/policies/**", "doc:unlock"));
  private static final PolicyPrincipal STAFF =
      PolicyPrincipal.builder("staff").tenantId("acme").build();

  private final LoadedPolicies platform =
      Policies.load("{id: base, statements: [{action: [/policies/**, /home]}]}")
          .withCeiling(BOUNDS);

  private static PolicySource source(String body) {
    return new PolicySource("own", "{id: own, tenantId: acme, " + body + "}");
  }

  private PolicyEngine stored(String body) {
    return platform.with(List.of(platform.compile("acme", List.of(source(body)))));
  }

  private static Call call(String text) {
    return text.contains("/")
        ? Request.of(text.split(" ", 2)[0], text.split(" ", 2)[1])
        : new Action(text, null);
  }

  @ParameterizedTest
  @CsvSource({
    "GET /docs/1, true", "doc:read, true", "GET /t/acme/x, true", "POST /reports/a.pdf, true",
    "GET /t/globex/x, false", "DELETE /reports/a.pdf, false", "GET /actuator/env, false",
        "GET /policy/console, false",
    "GET /DOCS/1, false", "tenant:delete, false", "console:read, false", "approval:decide, false"
  })
  void aStoredAllowGrantsOnlyUnderTheCeiling(String text, boolean permitted) {
    PolicyEngine engine = stored("statements: [{action: ['*', 'console:*', 'approval:*']}]");

    Explanation explanation = engine.explain(STAFF, call(text));

    assertThat(explanation.decision().permitted()).isEqualTo(permitted);
    assertThat(explanation.steps().get(1).matched()).isEqualTo(permitted);
    assertThat(engine.reach(STAFF, call(text)) == Reach.NEVER)
        .isEqualTo(!permitted && !text.contains("/t/"));
  }

  @Test
  void thoseWithoutATenantAreUnderTheCeilingToo() {
    PolicySource all =
        new PolicySource("own", "{id: own, tenantId: (0), statements: [{action: '*'}]}");
    PolicyEngine engine = platform.with(List.of(platform.compile("(0)", List.of(all))));

    assertThat(engine.decide(Policies.ANONYMOUS, call("GET /actuator/env")).permitted()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/docs",
        "GET /docs/{id}/pages/**",
        "/docs/#{principal.id}/*",
        "GET,POST /reports/a*.pdf",
        "/t/acme/**",
        "/t/#{tenantId}/a",
        "/n/7",
        "/n/{id:\\d+}",
        "doc:read",
        "doc:*"
      })
  void anAllowUnderTheCeilingCanBeSaved(String action) {
    assertThat(
            platform
                .check("acme", source("statements: {action: '" + action + "'}"), List.of())
                .id())
        .isEqualTo("own");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "*",
        "/**",
        "/*/1",
        "/docs*",
        "/reports/a.pdf",
        "GET /reports/*",
        "/t/*/a",
        "/t/globex/**",
        "/t/#{principal.id}/a",
        "/n/*",
        "*:read",
        "d*"
      })
  void anAllowThatReachesPastItCannot(String action) {
    assertThatThrownBy(() ->
            platform.check("acme", source("statements: {action: '" + action + "'}"), List.of()))
        .hasMessageStartingWith("own:1:39: '")
        .hasMessageContaining("reaches past what a tenant may grant, which is [/docs/**, ");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "statements: {effect: deny, action: '*'}",
        "condition: {rateLimiter: {permits: 1, per: 1d}}"
      })
  void aTenantCannotLockItselfOut(String body) {
    PolicyEngine engine = stored(body);

    engine.decide(STAFF, call("GET /home"));

    assertThat(engine.decide(STAFF, call("GET /home")).permitted()).isFalse();
    assertThat(engine.decide(STAFF, call("PUT /policies/own")).permitted()).isTrue();
    assertThat(platform.check("acme", source(body), List.of()).id()).isEqualTo("own");
  }

  @Test
  void aLimitedPolicyGrantsNothingWhereItsLimiterIsNotAsked() {
    PolicyEngine engine =
        stored(
            "condition: {bool: {and: ['false', {rateLimiter: {permits: 1, per: 1d}}]}}, statements: {action: 'doc:*'}");

    assertThat(engine.decide(STAFF, call("doc:unlock")).permitted()).isFalse();
  }

  @Test
  void aDenyThatCouldNeverApplyCannotBeSaved() {
    assertThatThrownBy(() ->
            platform.check(
                "acme", source("statements: {effect: deny, action: /policies/own}"), List.of()))
        .hasMessageContaining("a tenant may not deny '/policies/own'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "statements: {action: /docs/**, condition: \"request.attributes.secret == 'a'\"}",
        "statements: {action: '/docs/#{request.attributes.secret}'}"
      })
  void aStoredPolicyGetsNoAttributes(String body) {
    Request request = Request.builder("GET", "/docs/a").attribute("secret", "a").build();

    assertThat(stored(body).decide(STAFF, request).permitted()).isFalse();
    assertThatThrownBy(() -> platform.check("acme", source(body), List.of()))
        .hasMessageContaining("cannot read request.attributes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{action: /docs/a, condition: \"hasRole('A')\"}",
        "{effect: deny, action: '/docs;v=1'}"
      })
  void aSlipThatIsAlreadyStoredStillLoads(String slip) {
    String body = "statements: [" + slip + ", {action: /docs/**}]";

    assertThat(stored(body).decide(STAFF, call("GET /docs/a")).permitted()).isTrue();
    assertThatThrownBy(() -> platform.check("acme", source(body), List.of()))
        .isInstanceOf(PolicyLoadException.class);
  }
}
