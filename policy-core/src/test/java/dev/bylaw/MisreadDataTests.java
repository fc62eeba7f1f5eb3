package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data that is not what a policy's author took it for gets past no deny. */
class MisreadDataTests {
  public record User(String name) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "resource.bans['eve'] != null",
        "resource.bans.eve != null",
        "principal.attributes.groups.containsAny({'banned', 'x'})",
        "principal.attributes.groups.any(g, g == 'banned')"
      })
  void aDenyStands(String condition) {
    PolicyEngine engine =
        Policies.load(
            "{id: p, statements: [{action: a}, {action: a, effect: deny, condition: \"%s\"}]}"
                .formatted(condition));

    assertThat(permits(engine, "[\"banned\"]", Map.of(new User("eve"), "ever"))).isFalse();
    assertThat(permits(engine, "[\"staff\"]", Map.of(7L, "ever"))).isTrue();
  }

  private static boolean permits(PolicyEngine engine, String groups, Map<?, ?> bans) {
    PolicyPrincipal eve =
        PolicyPrincipal.builder("eve").attributes(Map.of("groups", groups)).build();
    return engine.decide(eve, new Action("a", Map.of("bans", bans))).permitted();
  }

  @Test
  void theTimeAtWhichATokenWasCheckedIsNotTakenForItsAge() {
    assertThatThrownBy(() ->
            Policies.load(
                "{id: p, statements: {action: a, condition: \"now() - principal.factors.BEARER < duration('5m')\"}}"))
        .hasMessageContaining("read principal.attributes.auth_time");
  }
}
