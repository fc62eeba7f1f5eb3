package dev.bylaw;

import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A deny's message and status, and a tool rule's message. */
class ReplyTests {
  private final PolicyEngine engine =
      load(
          """
          id: p
          statements:
            - {action: edit}
            - {name: archived, action: edit, effect: deny, condition: resource.archived, message: It is archived}
            - {name: foreign, action: edit, effect: deny, condition: resource.foreign, status: 404}
          ---
          id: t
          default: allow
          rules:
            - {id: ask, match: {toolName: pay}, action: require_approval, reason: Money, message: Ask first}
          """);

  private Decision edit(Map<String, Object> resource) {
    return engine.decide(Policies.ANONYMOUS, new Action("edit", resource));
  }

  @Test
  void theDecisionCarriesWhatItsRuleSays() {
    assertThat(edit(Map.of("archived", true, "foreign", false)))
        .returns("It is archived", Decision::message)
        .returns(null, Decision::status);
    assertThat(edit(Map.of("archived", false, "foreign", true)))
        .returns(null, Decision::message)
        .returns(404, Decision::status);
    assertThat(engine.decide(Policies.ANONYMOUS, Policies.tool("pay")).message())
        .isEqualTo("Ask first");
  }

  @Test
  void noOtherDenyGivesAwayWhatOneHides() {
    for (Decision decision :
        List.of(edit(Map.of("archived", true, "foreign", true)), edit(Map.of("archived", true)))) {
      assertThat(decision)
          .returns("p/archived", Decision::by)
          .returns(null, Decision::message)
          .returns(404, Decision::status);
    }
  }

  @Test
  void onlyADenyTakesThemAndOnly404() {
    assertThat(errors("{id: p, statements: {action: a, message: No}}"))
        .singleElement()
        .asString()
        .contains("only a deny takes it");
    assertThat(errors("{id: p, statements: {action: a, effect: deny, status: 200}}"))
        .singleElement()
        .asString()
        .contains("the only status is 404");
  }
}
