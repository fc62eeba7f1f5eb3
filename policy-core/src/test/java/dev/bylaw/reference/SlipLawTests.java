package dev.bylaw.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.reference.ConditionGenerator.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A slip in a policy or a token never widens access. The reference model has no part in these. */
class SlipLawTests {
  private static final int ROUNDS = Dice.CASES / Generator.STEPS;

  record Doc(@Nullable Object text, @Nullable Object amount, @Nullable Object file) {}

  @Test
  void misspellingAFieldNeverWidens() {
    AtomicInteger narrowed = new AtomicInteger();
    Dice.rounds(
        ROUNDS,
        dice -> {
          ConditionGenerator conditions = new ConditionGenerator(dice, false);
          String policy =
              policy(
                  () ->
                      conditions.condition(
                          new Scope(
                              List.of("resource.text", "principal.id"),
                              List.of("resource.amount"),
                              Scope.Kind.STATEMENT)),
                  dice);
          MatchResult[] reads =
              Pattern.compile("resource\\.\\w+")
                  .matcher(policy)
                  .results()
                  .toArray(MatchResult[]::new);
          int end = reads.length == 0 ? -1 : dice.pick(reads).end();
          PolicyEngine right = load(policy);
          PolicyEngine misspelt =
              end < 0 ? right : load(policy.substring(0, end) + "x" + policy.substring(end));
          for (int i = 0; i < Generator.STEPS; i++) {
            Map<String, @Nullable Object> fields = conditions.fields();
            Action action =
                new Action(
                    "act", new Doc(fields.get("text"), fields.get("amount"), fields.get("file")));
            PolicyPrincipal caller = conditions.principal(List.of());
            narrowed.addAndGet(
                assertNoWider(
                    misspelt.decide(caller, action),
                    right.decide(caller, action),
                    action + policy));
          }
        });
    assertThat(narrowed).hasValueGreaterThan(ROUNDS);
  }

  /**
   * Against a literal the author names the value, so the law is of claims that meet other names.
   */
  @Test
  void emptyingAClaimNeverWidens() {
    AtomicInteger narrowed = new AtomicInteger();
    Dice.rounds(
        ROUNDS,
        dice -> {
          ConditionGenerator conditions = new ConditionGenerator(dice, false);
          Supplier<Condition> condition =
              () -> {
                List<Term> terms =
                    dice.shuffled(
                        List.of(
                            new Term.Name("principal.attributes.claim"),
                            new Term.Name(dice.pick("resource.text", "principal.id"))));
                Condition test =
                    new Comparison(
                        terms.get(0),
                        dice.pick("==", "!=", "contains", "startsWith", "endsWith"),
                        terms.get(1));
                return new Condition.Junction(
                    dice.pick("and", "or"),
                    List.of(
                        dice.oneIn(3) ? new Condition.Not(test) : test,
                        conditions.condition(Scope.ACTION)));
              };
          String policy = policy(condition, dice);
          PolicyEngine engine = load(policy);
          for (int i = 0; i < Generator.STEPS; i++) {
            Action action = new Action("act", conditions.fields());
            PolicyPrincipal.Builder caller =
                PolicyPrincipal.builder("a").attributes(conditions.fields());
            Decision whole =
                engine.decide(
                    caller.attributes(Map.of("claim", conditions.text())).build(), action);
            Decision emptied =
                engine.decide(caller.attributes(Map.of("claim", "")).build(), action);
            narrowed.addAndGet(assertNoWider(emptied, whole, action + policy));
          }
        });
    assertThat(narrowed).hasValueGreaterThan(ROUNDS);
  }

  /**
   * Returns 1 if the slip refuses what was allowed, so that a law is seen to be put to the test.
   */
  private static int assertNoWider(Decision slipped, Decision right, String what) {
    assertThat(slipped.outcome()).as(what).isGreaterThanOrEqualTo(right.outcome());
    return slipped.outcome() == right.outcome() ? 0 : 1;
  }

  private static String policy(Supplier<Condition> conditions, Dice dice) {
    List<Tree> statements =
        dice.list(
            1,
            3,
            () ->
                Tree.of("action", "act")
                    .and("effect", dice.pick("allow", "deny"))
                    .and("condition", conditions.get().written()));
    List<Tree> rest = dice.oneIn(2) ? List.of(Tree.of("action", "act")) : List.of();
    return Format.json(
        Tree.of("id", "p")
            .and("statements", Stream.concat(statements.stream(), rest.stream()).toList()));
  }

  private static PolicyEngine load(String json) {
    Instant noon = Instant.parse("2027-03-22T12:00:00Z");
    return new PolicyLoader().clock(() -> noon).add(new PolicySource("p.json", json)).load();
  }
}
