package dev.bylaw;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.load;
import static dev.bylaw.load.PolicyBuilder.allow;
import static dev.bylaw.load.PolicyBuilder.deny;
import static dev.bylaw.load.PolicyBuilder.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.load.TenantPolicies;
import dev.bylaw.model.Policy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementDecisionTests {
  private static final PolicyPrincipal CLERK =
      PolicyPrincipal.builder("clerk").tenantId("acme").roles("CLERK").build();

  @Test
  void theVerifyContextNamesSourcePolicyAndStatement() {
    PolicyEngine engine =
        new PolicyLoader()
            .add(
                policy("api")
                    .when("authenticated")
                    .add(allow("/orders/**").except("/orders/raw").when(Map.of("all", true))))
            .add(
                policy("clerks")
                    .type(Policy.Type.CUSTOM)
                    .tenantId("acme")
                    .attachToRoles("CLERK")
                    .attachToPrincipals("clerk")
                    .when(Map.of("authenticated", true))
                    .add(allow("order:read"))
                    .add(deny("/orders/export").named("no-export").when("true")))
            .load();

    VerifyContext allowed = engine.decide(CLERK, Request.of("GET", "/orders/1")).verifyContext();
    VerifyContext denied =
        engine.decide(CLERK, Request.of("GET", "/orders/export")).verifyContext();

    assertThat(allowed).hasToString("ALLOW by statement 0 of GLOBAL policy api");
    assertThat(denied).hasToString("EXPLICIT_DENY by statement 1 of PRINCIPAL policy clerks");
    assertThat(denied.statement().name()).isEqualTo("no-export");
    assertThat(engine.decide(CLERK, Request.of("GET", "/orders/raw")).verifyContext()).isNull();
  }

  @Test
  void aDecisionRecordsWhyAConditionWasUndecided() {
    PolicyEngine engine =
        load(
            "{id: p, statements: [{action: a, condition: resource.total < 5}, {effect: deny, action: b, condition: resource.total < 5}]}");

    assertThat(engine.decide(CLERK, new Action("a", Map.of())).cause())
        .isEqualTo("p/0 is undecided: resource.total does not exist");
    assertThat(engine.decide(CLERK, new Action("b", Map.of("total", "many"))).cause())
        .isEqualTo("resource.total is not a number");
  }

  @Test
  void anExplanationListsWhatMatchedAndWhyTheRestDidNot() {
    PolicyEngine engine =
        load(
            """
            policies:
              - id: p
                statements:
                  - {action: /other}
                  - {action: /**, except: /a}
                  - {action: /a, condition: "hasRole('ADMIN')"}
                  - {action: /a}
                  - {effect: deny, action: /a, condition: principal.attributes.risk > 5}
              - {id: off, condition: not authenticated, statements: {action: /a}}
              - {id: foreign, tenantId: globex, statements: {action: /a}}
              - {id: unattached, type: system, statements: {action: /a}}
            """);

    Explanation explanation = engine.explain(CLERK, Request.of("GET", "/a"));

    assertThat(explanation.decision().by()).isEqualTo("p/4");
    assertThat(
            explanation.steps().stream()
                .map(s -> s.policyId() + "/" + s.rule() + " " + s.matched() + " " + s.detail()))
        .containsExactly(
            "p/4 true the condition is undecided, as principal.attributes.risk is absent: principal.attributes.risk > 5",
            "p/0 false the action does not cover the call",
            "p/1 false 'except' covers the call",
            "p/2 false the condition is false: hasRole('ADMIN')",
            "p/3 true it covers the call, and has no condition",
            "off/0 false the policy's condition is false: not authenticated");
  }

  @Test
  void storedPoliciesAffectOnlyTheirTenantAndOnlyTheNewEngine() {
    LoadedPolicies configured =
        load("{id: base, statements: [{action: /a}]}")
            .withCeiling(TenantBounds.of(List.of("*"), List.of()));
    TenantPolicies acme =
        configured.compile(
            "acme",
            List.of(
                new PolicySource(
                    "s",
                    "{id: base, tenantId: acme, statements: [{effect: deny, action: '/a'}, {action: '/${x}'}]}")));
    LoadedPolicies layered = configured.with(List.of(acme));
    Request request = Request.of("GET", "/a");

    assertThat(acme.policies()).extracting(Policy::id).containsExactly("base");
    assertThat(layered.decide(CLERK, request).outcome()).isEqualTo(Outcome.DENY);
    assertThat(layered.explain(CLERK, request).steps()).hasSize(3);
    assertThat(layered.decide(ANONYMOUS, request).outcome()).isEqualTo(Outcome.ALLOW);
    assertThat(configured.decide(CLERK, request).outcome()).isEqualTo(Outcome.ALLOW);
    assertThat(
            layered
                .with(List.of(layered.compile("acme", List.of())))
                .decide(CLERK, request)
                .outcome())
        .isEqualTo(Outcome.ALLOW);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {id: p, statements: [{action: /a}]}                      | must be that of its owner
          {id: p, tenantId: globex}                                | must be that of its owner
          {id: p, tenantId: acme, condition: {regular: {part: action, pattern: a, timeout: 51}}} | limit of 50 ms
          {id: p, rules: []}                                       | exactly one policy of statements
          {policies: [{id: p, tenantId: acme}, {id: q}]}           | exactly one policy of statements
          """)
  void aStoredPolicyCannotReachBeyondItsTenant(String yaml, String message) {
    assertThatThrownBy(() ->
            load("id: base")
                .withCeiling(TenantBounds.of(List.of("*"), List.of()))
                .compile("acme", List.of(new PolicySource("s", yaml))))
        .isInstanceOf(PolicyLoadException.class)
        .hasMessageContaining(message);
  }

  @Test
  void requestsAndPrincipalsPrintNothingSecret() {
    assertThat(Request.builder("GET", "/a?token=1").header("A", "2").cookie("b", "3").build())
        .hasToString("GET /a");
    assertThat(PolicyPrincipal.builder("u").attributes(Map.of("mail", "x")).build())
        .hasToString("u of (0) with roles []");
  }
}
