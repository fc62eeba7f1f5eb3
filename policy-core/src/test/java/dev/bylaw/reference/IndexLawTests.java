package dev.bylaw.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.Policies;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The index held against a scan, on the types and spellings that the model does not know. */
class IndexLawTests {
  private static final UUID ID = UUID.fromString("0a000000-0000-4000-8000-00000000000b");

  enum Kind {
    A,
    b
  }

  private static final List<Object> VALUES =
      List.of(
          "A",
          "a",
          "b",
          "",
          "7",
          "07",
          "7.0",
          "true",
          "True",
          "ß",
          7,
          7L,
          8L,
          (short) 7,
          7.0,
          new BigDecimal("7"),
          new BigDecimal("7.00"),
          12_345_678_901L,
          "12345678901",
          true,
          Kind.A,
          Kind.b,
          ID,
          ID.toString(),
          ID.toString().toUpperCase(Locale.ROOT),
          'A',
          Optional.of("A"),
          Instant.EPOCH,
          "1970-01-01T01:00:00+01:00",
          Map.of("y", "A"));
  private static final List<String> LITERALS =
      List.of(
          "'A'",
          "'a'",
          "'b'",
          "''",
          "'7'",
          "'07'",
          "'true'",
          "'SS'",
          "'1970-01-01T00:00:00Z'",
          "7",
          "8",
          "7.0",
          "-7",
          "12345678901",
          "true",
          "null",
          "'" + ID + "'",
          "'" + ID.toString().toUpperCase(Locale.ROOT) + "'");
  private static final List<String> SUBJECTS =
      List.of(
          "resource.x",
          "resource.y",
          "resource.x?.y",
          "resource.x.toLowerCase()",
          "(resource.y ?: 'b')",
          "resource[resource.x]",
          "principal.attributes.x",
          "request.query.x",
          "request.query.x.toLowerCase()",
          "request.method");
  private static final List<String> TESTS =
      List.of(
          "%s == %s",
          "%2$s == %1$s",
          "{%2$s, %3$s}.contains(%1$s)",
          "(%s == %s or %1$s == %3$s)",
          "not (%s != %s and %1$s != %3$s)",
          "not (%s != %s or hasRole('A'))",
          "%s.contains(%s)",
          "%s.containsAny({%s, %s})",
          "(%s == %s or hasRole('A'))",
          "hasAnyRole(%2$s, 'b')",
          "hasAuthority(%2$s)",
          "%s != %s");

  @Test
  void theIndexChangesNeitherTheOutcomeNorTheDecidingStatement() {
    Set<String> seen = new HashSet<>();
    Dice.rounds(
        Dice.CASES / Generator.STEPS,
        dice -> {
          List<String> subjects = dice.list(1, 3, () -> dice.pickFrom(SUBJECTS));
          List<String> tests = dice.list(1, 3, () -> dice.pickFrom(TESTS));
          List<String> literals = dice.list(2, 5, () -> dice.pickFrom(LITERALS));
          Supplier<String> test =
              () ->
                  dice.pickFrom(tests)
                      .formatted(
                          dice.pickFrom(subjects),
                          dice.pickFrom(literals),
                          dice.pickFrom(literals));
          List<String> statements =
              dice.list(
                  2,
                  20,
                  () ->
                      "{action: a, effect: %s, condition: \"(%s)#\"}"
                          .formatted(
                              dice.oneIn(6) ? "deny" : "allow",
                              String.join(" and ", dice.list(1, 3, test))));
          String policy = "{id: p, statements: [" + String.join(",\n", statements) + "]}";
          PolicyEngine indexed = Policies.load(policy.replace("#", ""));
          PolicyEngine scanned = Policies.load(policy.replace("#", " ? true : false"));
          for (int i = 0; i < Generator.STEPS; i++) {
            List<String> held = dice.maybeSome(2, List.of("A", "b", "7"));
            PolicyPrincipal caller =
                PolicyPrincipal.builder("u")
                    .roles(held)
                    .authorities(held)
                    .attributes(fields(dice))
                    .build();
            Request request =
                Request.of(
                    dice.pick("a", "B"),
                    "/?x=" + dice.pick("A", "a", "7", "07", "on", "b,7", ID.toString()));
            Action action = new Action("a", dice.oneIn(20) ? null : fields(dice), request);
            Answer expected = Answer.of(scanned.decide(caller, action));
            assertThat(Answer.of(indexed.decide(caller, action)))
                .as(
                    "%s %s %s %s%n%s",
                    held, caller.attributes(), action, request.query("x"), policy)
                .isEqualTo(expected);
            seen.add(expected.outcome() + (expected.by() == null ? "" : " by a statement"));
          }
        });
    assertThat(seen).hasSize(3);
  }

  private static Map<String, @Nullable Object> fields(Dice dice) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (String key : List.of("x", "y", "A")) {
      if (!dice.oneIn(10)) {
        Object value =
            dice.oneIn(4) ? dice.list(0, 3, () -> dice.pickFrom(VALUES)) : dice.pickFrom(VALUES);
        fields.put(key, dice.oneIn(10) ? null : value);
      }
    }
    return fields;
  }
}
