package dev.bylaw.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.reference.Generator.Step;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ReferenceModelTests {
  private final Map<Outcome, Integer> reached = new EnumMap<>(Outcome.class);

  @Test
  void statementsDecideAsTheModelDoes() {
    assertAgreement(Generator.Kind.STATEMENTS, Outcome.ALLOW, Outcome.RATE_LIMITED, Outcome.DENY);
  }

  @Test
  void toolPoliciesDecideAsTheModelDoes() {
    assertAgreement(Generator.Kind.TOOLS, Outcome.values());
  }

  @Test
  void explanationsShowTheStatementsThatTheModelMatches() {
    Dice.rounds(
        Dice.CASES / Generator.STEPS / 2,
        dice -> {
          StatementGenerator generator =
              new StatementGenerator(dice, new ConditionGenerator(dice, false));
          StatementModel model = generator.model();
          Rig rig = new Rig();
          PolicyEngine engine;
          try {
            engine = rig.load(model, Format.JSON);
          } catch (PolicyLoadException e) {
            // Loops have no bound in the generator, so one in thousands of policies is too deep.
            assertThat(e).hasMessageContaining("limit of 12 levels");
            return;
          }
          for (Step step : generator.steps(dice)) {
            Facts facts =
                new Facts(
                    step.principal(),
                    step.call(),
                    rig.advance(step.pause()),
                    new TokenBuckets(),
                    Map.of());
            assertThat(engine.explain(step.principal(), step.call()).steps())
                .as(() -> step + "\n" + Format.yaml(model.written()))
                .filteredOn(Explanation.Step::matched)
                .map(it -> it.policyId() + "/" + it.rule())
                .isEqualTo(
                    StatementModel.isMalformed(step.call()) ? List.of() : model.matches(facts));
          }
        });
  }

  private void assertAgreement(Generator.Kind kind, Outcome... outcomes) {
    Dice.rounds(
        Dice.CASES / Generator.STEPS,
        dice -> {
          Generator generator = kind.generate(dice, true);
          List<Step> steps = generator.steps(dice);
          disagreement(generator.model(), steps, this::count)
              .ifPresent(report -> fail(shrink(generator.model(), steps).orElse(report)));
        });

    assertThat(reached).containsOnlyKeys(outcomes);
    assertThat(reached.values()).as("%s", reached).allMatch(count -> count > Dice.CASES / 100);
  }

  /** Implicit denials are cheap to generate, and so do not count. */
  private void count(Answer answer) {
    if (answer.by() != null) {
      reached.merge(answer.outcome(), 1, Integer::sum);
    }
  }

  private static Optional<String> disagreement(
      Model model, List<Step> steps, Consumer<Answer> agreed) {
    Rig rig = new Rig();
    PolicyEngine engine = rig.load(model, Format.YAML);
    TokenBuckets buckets = new TokenBuckets();
    for (Step step : steps) {
      Instant now = rig.advance(step.pause());
      Answer expected =
          model.decide(new Facts(step.principal(), step.call(), now, buckets, Map.of()));
      Answer actual = Answer.of(engine.decide(step.principal(), step.call()));
      if (!actual.equals(expected) || !rig.taken().equals(buckets.taken())) {
        return Optional.of(
            "%s at %s%n model: %s %s%nengine: %s %s%n%s"
                .formatted(
                    step,
                    now,
                    expected,
                    buckets.taken(),
                    actual,
                    rig.taken(),
                    Format.yaml(model.written())));
      }
      agreed.accept(expected);
    }
    return Optional.empty();
  }

  /** Reports on fewer policies that still disagree, if there are any. */
  private static Optional<String> shrink(Model model, List<Step> steps) {
    for (Model smaller : model.smaller().toList()) {
      try {
        Optional<String> report = disagreement(smaller, steps, answer -> {});
        if (report.isPresent()) {
          return shrink(smaller, steps).or(() -> report);
        }
      } catch (PolicyLoadException e) {
        // What was left out is still named in overrides, so this is no candidate.
      }
    }
    return Optional.empty();
  }
}
