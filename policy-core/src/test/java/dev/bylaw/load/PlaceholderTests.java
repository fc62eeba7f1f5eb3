package dev.bylaw.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Explanation;
import dev.bylaw.Policies;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a placeholder resolves to decides, but is never shown. */
class PlaceholderTests {
  private static PolicyLoader loader(String statement) {
    return new PolicyLoader()
        .configuration(
            new PolicySource(
                "application.yml", "policy.policies: [{id: p, statements: [" + statement + "]}]"),
            1)
        .placeholders(text -> text.replace("${secret}", "hunter2"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{action: /a, condition: \"request.header.key == '${secret}'\"}",
        "{action: /a, condition: {eq: {part: request.header.key, value: '${secret}'}}}",
        "{action: /a, condition: \"principal.attributes.n == '${secret}'\"}",
        "{action: /a, condition: \"principal.attributes.n > '${secret}'\"}",
        "{action: /a, condition: \"(request.query.q ?: '${secret}') > 1\"}",
        "{action: /a, condition: \"request.header.key matches '(.*a){30}${secret}'\"}",
        "{action: '/hooks/${secret}', condition: authenticated}, {action: 'GET /hooks/${secret}/a'}"
      })
  void anExplanationShowsTheTextAsWritten(String statement) {
    PolicyEngine engine = loader(statement).load();
    PolicyPrincipal caller = PolicyPrincipal.builder("u").attributes(Map.of("n", 1)).build();

    Explanation explanation =
        engine.explain(caller, Request.builder("GET", "/a").header("key", "a".repeat(99)).build());

    assertThat(explanation + " " + engine.policies())
        .contains("${secret}")
        .doesNotContain("hunter2");
  }

  @Test
  void theResolvedValueDecides() {
    PolicyEngine engine =
        loader("{action: '/hooks/${secret}', condition: \"request.query.k == '${secret}'\"}")
            .load();

    assertThat(
            engine
                .decide(Policies.ANONYMOUS, Request.of("GET", "/hooks/hunter2?k=hunter2"))
                .permitted())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{action: /a, condition: 'request.query.k == ${secret}'}",
        "{action: '/a/{${secret}'}"
      })
  void anErrorQuotesNoneOfIt(String statement) {
    assertThat(Policies.errors(loader(statement)))
        .singleElement()
        .asString()
        .doesNotContain("hunter2");
  }
}
