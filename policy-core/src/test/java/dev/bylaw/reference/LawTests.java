package dev.bylaw.reference;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Reach;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.load.TenantPolicies;
import dev.bylaw.reference.Generator.Kind;
import dev.bylaw.reference.Generator.Step;
import dev.bylaw.reference.StatementModel.Policy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for all policies, shown on the engine alone. */
class LawTests {
  private static final int ROUNDS = Dice.CASES / Generator.STEPS / 4;

  /** A policy's own limiter also counts the calls that nothing allows. */
  private static final Set<Outcome> REFUSALS = Set.of(Outcome.DENY, Outcome.RATE_LIMITED);

  @ParameterizedTest
  @EnumSource
  void addingADenyNeverGrants(Kind kind) {
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = kind.generate(dice, false);
          Model stricter = generator.withAnotherDeny();
          List<Step> steps = generator.steps(dice);
          List<Answer> before = Rig.answers(generator.model(), Format.JSON, steps);
          List<Answer> after = Rig.answers(stricter, Format.JSON, steps);
          for (int i = 0; i < steps.size(); i++) {
            assertThat(after.get(i).outcome())
                .as(describe(steps.get(i), stricter))
                .isGreaterThanOrEqualTo(before.get(i).outcome());
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void orderNeverChangesAnOutcome(Kind kind) {
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = kind.generate(dice, false);
          Model shuffled = generator.model().shuffled(dice);
          List<Step> steps = generator.steps(dice);
          List<Answer> before = Rig.answers(generator.model(), Format.JSON, steps);
          List<Answer> after = Rig.answers(shuffled, Format.JSON, steps);
          for (int i = 0; i < steps.size(); i++) {
            assertThat(after.get(i).outcome())
                .as(describe(steps.get(i), shuffled))
                .isEqualTo(before.get(i).outcome());
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void everyFormatMeansTheSame(Kind kind) {
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = kind.generate(dice, true);
          Model model = generator.model();
          List<Step> steps = generator.steps(dice);
          List<Answer> expected = Rig.answers(model, Format.YAML, steps);
          for (Format format : EnumSet.complementOf(EnumSet.of(Format.YAML))) {
            assertThat(Rig.answers(model, format, steps))
                .as(describe(format, model))
                .isEqualTo(expected);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void previewAndExplainTellTheDecisionAndTakeNoPermit(Kind kind) {
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = kind.generate(dice, true);
          Rig rig = new Rig();
          PolicyEngine engine = rig.load(generator.model(), Format.JSON);
          for (Step step : generator.steps(dice)) {
            rig.advance(step.pause());
            Map<Duration, Integer> taken = Map.copyOf(rig.taken());
            Decision previewed = engine.preview(step.principal(), step.call());
            Decision explained = engine.explain(step.principal(), step.call()).decision();
            assertThat(rig.taken()).as(describe(step, generator.model())).isEqualTo(taken);
            assertThat(engine.decide(step.principal(), step.call()))
                .as(describe(step, generator.model()))
                .isEqualTo(previewed)
                .isEqualTo(explained);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void reachNeverContradictsADecision(Kind kind) {
    Set<Reach> reached = EnumSet.noneOf(Reach.class);
    Dice.rounds(
        ROUNDS * 2,
        dice -> {
          Generator generator = kind.generate(dice, true);
          Rig rig = new Rig();
          PolicyEngine engine = rig.load(generator.model(), Format.JSON);
          for (Step step : generator.steps(dice)) {
            Reach reach = engine.reach(step.principal(), step.call());
            reached.add(reach);
            for (int i = 0; i < 4 && reach != Reach.SOMETIMES; i++) {
              rig.advance(step.pause());
              Call call = generator.sameKind(step.call());
              Step alike = new Step(step.pause(), step.principal(), call);
              assertThat(engine.decide(step.principal(), call).outcome())
                  .as(describe(reach + " for " + step + "\nbut " + alike, generator.model()))
                  .isIn(reach == Reach.NEVER ? REFUSALS : Set.of(Outcome.ALLOW));
            }
          }
        });
    assertThat(reached).containsExactly(Reach.values());
  }

  @Test
  void storedPoliciesDecideLikeConfiguredOnes() {
    Dice.rounds(
        ROUNDS * 2,
        dice -> {
          StatementGenerator generator =
              new StatementGenerator(dice, new ConditionGenerator(dice, true));
          List<Policy> all = generator.model().policies();
          List<Policy> stored =
              all.stream().filter(it -> it.isForOneTenant() && !dice.oneIn(4)).toList();
          List<Policy> configured = all.stream().filter(it -> !stored.contains(it)).toList();
          Model whole =
              new StatementModel(Stream.concat(configured.stream(), stored.stream()).toList());
          List<Step> steps = generator.steps(dice);

          Rig rig = new Rig();
          LoadedPolicies engine =
              rig.load(new StatementModel(configured), Format.JSON)
                  .withCeiling(TenantBounds.of(List.of("*"), List.of()));

          assertThat(rig.answers(engine.with(compile(engine, stored)), steps))
              .as(describe("stored: " + stored.stream().map(Policy::id).toList(), whole))
              .isEqualTo(Rig.answers(whole, Format.JSON, steps));
        });
  }

  private static List<TenantPolicies> compile(LoadedPolicies engine, List<Policy> policies) {
    List<TenantPolicies> tenants = new ArrayList<>();
    policies.stream()
        .collect(groupingBy(Policy::tenantId, mapping(LawTests::source, toList())))
        .forEach((tenant, sources) -> tenants.add(engine.compile(tenant, sources)));
    return tenants;
  }

  private static PolicySource source(Policy policy) {
    return new PolicySource(policy.id() + ".json", Format.json(policy.written()));
  }

  private static Supplier<String> describe(Object input, Model model) {
    return () -> input + "\n" + Format.yaml(model.written());
  }
}
