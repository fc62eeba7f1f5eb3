package dev.bylaw;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static dev.bylaw.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.TenantBounds;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecisionEdgeTests {
  private static final PolicyPrincipal CLERK =
      PolicyPrincipal.builder("clerk").tenantId("acme").build();

  @ParameterizedTest
  @CsvSource({
    "/acme/clerk/acme-clerk.x/acme, true",
    "/acme/acme/acme-clerk.x/acme, false",
    "/acme/clerk/clerk-acme.x/acme, false",
    "/acme/clerk/acme-clerk.x/clerk, false"
  })
  void eachTemplateOfAPatternGetsItsOwnValue(String path, boolean allowed) {
    PolicyEngine engine =
        load(
            "{id: p, statements: {action: '/#{tenantId}/#{principal.id}/#{tenantId}-#{principal.id}.*/#{tenantId}'}}");

    assertThat(engine.decide(CLERK, Request.of("GET", path)).permitted()).isEqualTo(allowed);
    assertThat(engine.reach(CLERK, Request.of("GET", path))).isEqualTo(Reach.SOMETIMES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\u0085", "\u2028", "\u2029"})
  void aQuotedLineBreakHidesNoWordFromAPattern(String lineBreak) {
    PolicyEngine engine =
        load(
            "{id: p, rules: {id: force, action: deny, match: {commandPattern: '^git .*--force'}}}");

    assertThat(
            engine
                .decide(
                    ANONYMOUS,
                    tool("exec").withCommand("git push -o 'a" + lineBreak + "b' --force"))
                .by())
        .isEqualTo("force");
  }

  @Test
  void aNamedActionGlobIsFoundInItsNamespaceAndWithoutOne() {
    PolicyEngine engine = load("{id: p, statements: [{action: 'order:*'}, {action: 'us*'}]}");

    assertThat(
            Stream.of("order:read", "user:read", "orders:read")
                .map(name -> engine.decide(CLERK, new Action(name, null)).by()))
        .containsExactly("p/0", "p/1", null);
  }

  @Test
  void thePlatformsStoredPoliciesComeBeforeATenants() {
    LoadedPolicies base = load("id: base").withCeiling(TenantBounds.of(List.of("*"), List.of()));
    PolicyEngine engine =
        base.with(
            List.of(
                base.compile(
                    "acme",
                    List.of(
                        new PolicySource(
                            "s", "{id: own, tenantId: acme, statements: {action: a}}"))),
                base.compile(
                    "(platform)",
                    List.of(
                        new PolicySource(
                            "s", "{id: all, statements: [{action: b}, {action: a}]}")))));

    assertThat(engine.decide(CLERK, new Action("a", null)).by()).isEqualTo("all/1");
  }

  @Test
  void anActionDescribesItsMethodsAndOnlyHttpsOwnAreNoNames() {
    PolicyEngine engine = load("{id: p, statements: {action: ['PUT,GET /a', /b, query]}}");

    assertThat(engine.policies().policies().get(0).statements().get(0).actions())
        .map(Object::toString)
        .containsExactly("GET,HEAD,PUT /a", "/b", "query");
  }

  @Test
  void aLimiterCannotBeGroupedByAList() {
    assertThat(
            errors(
                "{id: p, condition: {groupedRateLimiter: {part: principal.roles, permitsPerSecond: 1}}}"))
        .singleElement()
        .asString()
        .contains("is a list");
  }
}
