package dev.bylaw;

import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionTests {
  private static final PolicyPrincipal STAFF = PolicyPrincipal.builder("u1").roles("STAFF").build();

  @Test
  void aRootDefinitionServesPoliciesOfBothKindsInAnyOrderAndFile() {
    PolicyEngine engine =
        Policies.loader(
                """
                id: docs
                definitions:
                  mayEdit: isOwner and isStaff
                  isOwner: {eq: {part: resource.owner, value: "#{principal.id}"}}
                statements: {action: edit, condition: mayEdit}
                ---
                {id: tools, rules: {id: r, action: allow, match: {condition: isStaff}}}
                """)
            .add(new PolicySource("z.yml", "definitions: {isStaff: hasRole('STAFF')}"))
            .load();

    assertThat(engine.decide(STAFF, new Action("edit", Map.of("owner", "u1"))).permitted())
        .isTrue();
    assertThat(engine.decide(STAFF, new Action("edit", Map.of("owner", "u2"))).permitted())
        .isFalse();
    assertThat(engine.decide(STAFF, Policies.tool("any")).permitted()).isTrue();
    assertThat(engine.policies().policies().get(0).statements().get(0).condition().names())
        .containsExactlyInAnyOrder("resource.owner", "principal.id");
  }

  @Test
  void oneNameMeansWhatEachPolicyDefines() {
    PolicyEngine engine =
        load(
            """
            {id: a, definitions: {open: true}, statements: {action: a, condition: open}}
            ---
            {id: b, definitions: {open: false}, statements: {action: b, condition: open}}
            """);

    assertThat(engine.decide(STAFF, new Action("a", null)).permitted()).isTrue();
    assertThat(engine.decide(STAFF, new Action("b", null)).permitted()).isFalse();
  }

  @Test
  void aDefinitionsLoopLeavesTheLoopAroundItAlone() {
    PolicyEngine engine =
        load(
            """
            id: p
            definitions: {hasOne: "resource.b.any(x, x == 1)"}
            statements: {action: a, condition: "resource.a.any(x, hasOne and x == 2)"}
            """);

    assertThat(
            engine
                .decide(STAFF, new Action("a", Map.of("a", List.of(2), "b", List.of(1))))
                .permitted())
        .isTrue();
  }

  @Test
  void aLaterPropertySourceReplacesADefinitionAndMakesAnotherVersion() {
    Map<String, String> base =
        Map.of(
            "policy.definitions.open",
            "false",
            "policy.policies[0].id",
            "p",
            "policy.policies[0].statements[0].action",
            "a",
            "policy.policies[0].statements[0].condition",
            "open");
    PolicyEngine closed = new PolicyLoader().configuration("base", base).load();
    PolicyEngine open =
        new PolicyLoader()
            .configuration("base", base)
            .configuration("later", Map.of("policy.definitions.open", "true"))
            .load();

    assertThat(closed.decide(STAFF, new Action("a", null)).permitted()).isFalse();
    assertThat(open.decide(STAFF, new Action("a", null)).permitted()).isTrue();
    assertThat(open.policies().version()).isNotEqualTo(closed.policies().version());
  }

  @Test
  void aSecretInADefinitionIsNotQuoted() {
    String yaml =
        """
        policy:
          definitions: {known: "resource.key == '${key}'"}
          policies: [{id: p, statements: [{action: a, condition: known}]}]
        """;
    PolicyEngine engine =
        new PolicyLoader()
            .placeholders(text -> text.replace("${key}", "s3cret"))
            .configuration(new PolicySource("a.yml", yaml), 1)
            .load();

    assertThat(engine.explain(STAFF, new Action("a", Map.of("key", List.of()))).toString())
        .contains("cannot be compared")
        .doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '`',
      textBlock =
          """
          {id: p, definitions: {a: b, b: not a}, statements: {action: x, condition: a}} ==> a cycle: a -> b -> a
          {id: p, definitions: {a: {rateLimiter: {permitsPerSecond: 1}}}} ==> cannot hold a rate limiter
          {id: p, definitions: {resource: true}} ==> is a built-in name
          {id: p, definitions: {authenticated: true}} ==> is a built-in name
          {id: p, definitions: {Or: true}} ==> is a built-in name
          {id: p, definitions: {is-owner: true}} ==> use letters and digits
          {id: p, definitions: {a: }} ==> the definition is empty
          {id: p, definitions: {unused: hasRol('A')}} ==> did you mean 'hasRole'?
          {id: p, definitions: {isOwner: true}, statements: {action: x, condition: isOwnr}} ==> did you mean 'isOwner'?
          {id: p, definitions: {isOwner: true}, statements: {action: x, condition: isOwner()}} ==> drop the brackets
          {id: p, definitions: {a: resource.x}, statements: {action: /x, condition: a}} ==> which have no resource
          {definitions: {a: true}, policies: {id: p, definitions: {a: false}}} ==> is already defined at p.yml:1
          {definitions: {a: arguments.x}, policies: {id: p, statements: {action: x, condition: a}}} ==> cannot be read in a statement
          {policies: [{id: p, definitions: {own: true}}, {id: q, condition: own}]} ==> unknown name 'own'
          """)
  void aFaultIsReportedOnce(String yaml, String message) {
    assertThat(errors(yaml)).singleElement().asString().contains(message);
  }

  @Test
  void aShortTextCannotStandForAHugeCondition() {
    IntFunction<String> wide =
        i -> "d%d: %s".formatted(i, String.join(" or ", Collections.nCopies(9, "d" + (i + 1))));
    IntFunction<String> chain = i -> "d%d: d%d".formatted(i, i + 1);
    String loops =
        IntStream.range(0, 20)
                .mapToObj("{1,2,3,4}.any(x%d, "::formatted)
                .collect(Collectors.joining())
            + "true"
            + ")".repeat(20);

    assertThat(errors(defining(15, wide))).singleElement().asString().contains("100,000 parts");
    assertThat(errors(defining(5_000, chain)).get(0)).contains("16 levels");
    assertThat(errors("{id: p, condition: '" + loops + "'}"))
        .singleElement()
        .asString()
        .contains("100,000 parts");
  }

  @Test
  void aCauseStaysShortHoweverMuchItsDefinitionsStandFor() {
    String definitions =
        IntStream.range(0, 10)
            .mapToObj(i -> "d%d: 'd%d ?: d%2$d'".formatted(i, i + 1))
            .collect(Collectors.joining(", "));
    LoadedPolicies engine =
        load(
            "{id: p, definitions: {%s, d10: resource.%s}, statements: {action: a, condition: d0 == 1}}"
                .formatted(definitions, "a".repeat(1_000)));

    assertThat(engine.decide(STAFF, new Action("a", Map.of())).cause()).hasSizeLessThan(300);
    assertThat(engine.policies().warnings()).isEmpty();
  }

  private static String defining(int count, IntFunction<String> definition) {
    return IntStream.range(0, count)
        .mapToObj(definition)
        .collect(Collectors.joining(", ", "{id: p, definitions: {", ", d" + count + ": true}}"));
  }
}
