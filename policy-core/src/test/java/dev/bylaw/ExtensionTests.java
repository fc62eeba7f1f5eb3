package dev.bylaw;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.loader;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.load.PolicyLoader;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ExtensionTests {
  private final AtomicInteger evaluations = new AtomicInteger();

  private void register(PolicyExtension.Registry registry) {
    registry.condition("counted", settings -> context -> evaluations.incrementAndGet() > 0);
    registry.condition(
        "idLength",
        settings ->
            context ->
                context.principal().id().length() == Integer.parseInt((String) settings.get("is")));
    registry.condition(
        "picky",
        settings -> {
          throw new IllegalArgumentException("no " + settings);
        });
    registry.action(
        "any-of",
        settings ->
            context ->
                context.call() instanceof Action action
                    && ((List<?>) settings.get("names")).contains(action.name()));
    registry.function(
        "twice",
        1,
        (context, arguments) ->
            arguments.get(0) == null ? null : arguments.get(0).toString().repeat(2));
    registry.function(
        "year", 0, (context, arguments) -> context.now().atZone(ZoneOffset.UTC).getYear());
  }

  private PolicyLoader extended(String yaml) {
    return loader(yaml)
        .extension(this::register)
        .clock(InstantSource.fixed(Instant.parse("2027-01-04T10:00:00Z")));
  }

  @Test
  void addedTypesAndFunctionsDecide() {
    PolicyEngine engine =
        extended(
                """
                id: p
                statements:
                  - action: {anyOf: {names: [a, b]}}
                    condition:
                      bool:
                        and: [authenticated, {id-length: {is: 3, negate: true}}, "twice(principal.id) == 'uu' and year() == 2027"]
                """)
            .load();
    PolicyPrincipal caller = PolicyPrincipal.builder("u").build();

    assertThat(engine.decide(caller, new Action("a", null)).permitted()).isTrue();
    assertThat(engine.decide(caller, new Action("c", null)).permitted()).isFalse();
    assertThat(
            engine.decide(PolicyPrincipal.builder("v").build(), new Action("a", null)).permitted())
        .isFalse();
    assertThat(engine.reach(caller, new Action("c", null))).isEqualTo(Reach.SOMETIMES);
  }

  @Test
  void aPolicysOwnConditionIsEvaluatedOnceEvenAfterADeny() {
    PolicyEngine engine =
        extended(
                """
                policies:
                  - {id: first, statements: [{effect: deny, action: /blocked}]}
                  - {id: p, condition: {counted: {}}, statements: [{action: /**}, {effect: deny, action: /a, condition: "false"}]}
                """)
            .load();
    evaluations.set(0);

    engine.decide(ANONYMOUS, Request.of("GET", "/blocked"));
    engine.decide(ANONYMOUS, Request.of("GET", "/a"));

    assertThat(evaluations).hasValue(2);
  }

  @Test
  void aMatcherThatThrowsOnTheMockCallFailsTheLoad() {
    assertThat(errors(extended("{id: p, condition: {idLength: {is: 1}}}")))
        .singleElement()
        .asString()
        .startsWith(
            "p.yml:1:20: when tried on a mock call by an anonymous caller, 'idLength' threw java.lang.NullPointerException");
  }

  @Test
  void badSettingsAndArgumentsAreReportedAtTheirPlace() {
    assertThat(
            errors(
                extended(
                    "id: p\ncondition: {picky: {a: {b: 010}}}\nstatements: {action: a, condition: twice() == 1}")))
        .containsExactly(
            "p.yml:2:20: 'picky' refused its settings: no {a={b=010}}",
            "p.yml:3:36: in 'twice() == 1': twice() takes 1 argument");
  }

  @Test
  void anExtensionCannotReplaceWhatIsBuiltIn() {
    PolicyLoader loader =
        loader("id: p")
            .extension(registry -> registry.function("hasRole", 1, (context, arguments) -> true));

    assertThatThrownBy(loader::load).hasMessageContaining("'hasRole', which is already taken");
  }
}
