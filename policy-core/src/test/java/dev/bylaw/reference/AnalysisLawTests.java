package dev.bylaw.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyAnalysis;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.reference.ConditionGenerator.Scope;
import dev.bylaw.reference.Generator.Kind;
import dev.bylaw.reference.Generator.Step;
import dev.bylaw.reference.StatementModel.Policy;
import dev.bylaw.reference.StatementModel.Statement;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What partial evaluation says in advance, held against what the engine then decides. */
class AnalysisLawTests {
  private static final int ROUNDS = Dice.CASES / Generator.STEPS / 2;

  @Test
  void anAllowThatIsSaidToHaveNoEffectGrantsNothingNew() {
    AtomicInteger reported = new AtomicInteger();
    Dice.rounds(
        Dice.CASES / 10,
        dice -> {
          ConditionGenerator conditions = new ConditionGenerator(dice, false);
          List<Condition> parts = dice.list(3, 3, () -> conditions.condition(Scope.ACTION));
          Supplier<Condition> mixed =
              () ->
                  new Condition.Junction(
                      dice.pick("and", "or"), dice.list(1, 3, () -> dice.pickFrom(parts)));
          Statement narrow = allow("narrow", mixed.get());
          Statement wide = allow("wide", mixed.get());
          LoadedPolicies both = load(narrow, wide);
          if (both.policies().warnings().stream()
              .anyMatch(it -> it.message().startsWith("p/narrow has no effect"))) {
            reported.incrementAndGet();
            LoadedPolicies without = load(wide);
            for (int i = 0; i < 50; i++) {
              PolicyPrincipal principal = conditions.principal(List.of());
              Action action = new Action("doc:read", conditions.fields());
              assertThat(without.decide(principal, action).outcome())
                  .as("%s on %s: %s", principal, action, both.policies().policies())
                  .isEqualTo(both.decide(principal, action).outcome());
            }
          }
        });
    assertThat(reported).hasValueGreaterThan(Dice.CASES / 50);
  }

  private static Statement allow(String name, Condition condition) {
    return new Statement(name, false, List.of(new Target.Named("doc:read")), List.of(), condition);
  }

  private static LoadedPolicies load(Statement... statements) {
    Policy policy =
        new Policy("p", "global", null, List.of(), List.of(), null, List.of(statements));
    return new Rig().load(new StatementModel(List.of(policy)), Format.JSON);
  }

  @Test
  void nobodyGetsMoreThanTheBestForAnyone() {
    Set<Outcome> answers = EnumSet.noneOf(Outcome.class);
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = Kind.STATEMENTS.generate(dice, true);
          LoadedPolicies engine = new Rig().load(generator.model(), Format.JSON);
          PolicyAnalysis analysis = engine.analysis();
          for (Step step : generator.steps(dice)) {
            Outcome best = analysis.bestForAnyone(step.call()).outcome();
            answers.add(best);
            for (int i = 0; i < 5 && best == Outcome.DENY; i++) {
              assertThat(
                      engine
                          .preview(generator.principal(), generator.sameKind(step.call()))
                          .permitted())
                  .as("%s", step)
                  .isFalse();
            }
          }
        });
    assertThat(answers).containsExactly(Outcome.ALLOW, Outcome.DENY);
  }

  @Test
  void unknownsThatAreNotReadCannotChangeTheDecision() {
    Set<Boolean> read = new HashSet<>();
    Predicate<String> details =
        name -> name.matches("resource.*|request\\.(header|query|remoteIp).*");
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = Kind.STATEMENTS.generate(dice, true);
          LoadedPolicies engine = new Rig().load(generator.model(), Format.JSON);
          for (Step step : generator.steps(dice)) {
            boolean sure =
                engine.analysis().unknownsRead(step.principal(), step.call(), details).isEmpty();
            read.add(sure);
            if (sure) {
              assertThat(
                      engine.preview(step.principal(), generator.sameKind(step.call())).outcome())
                  .as("%s", step)
                  .isEqualTo(engine.preview(step.principal(), step.call()).outcome());
            }
          }
        });
    assertThat(read).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource
  void anEvaluationChargesWhatADecisionWouldUnlessItRefuses(Kind kind) {
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = kind.generate(dice, true);
          Rig deferred = new Rig();
          Rig direct = new Rig();
          PolicyEngine evaluating = deferred.load(generator.model(), Format.JSON);
          PolicyEngine deciding = direct.load(generator.model(), Format.JSON);
          for (Step step : generator.steps(dice)) {
            deferred.advance(step.pause());
            direct.advance(step.pause());
            Evaluation evaluation = evaluating.evaluate(step.principal(), List.of(step.call()));
            assertThat(deferred.taken()).isEqualTo(direct.taken());

            Decision expected =
                evaluation.refused()
                    ? deciding.preview(step.principal(), step.call())
                    : deciding.decide(step.principal(), step.call());

            assertThat(evaluation.charge()).containsExactly(expected);
            assertThat(expected.version()).isEqualTo(deciding.policies().version());
            assertThat(deferred.taken()).isEqualTo(direct.taken());
          }
        });
  }
}
