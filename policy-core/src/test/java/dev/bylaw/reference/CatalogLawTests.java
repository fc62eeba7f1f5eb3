package dev.bylaw.reference;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.RiskLevel;
import dev.bylaw.reference.Generator.Step;
import dev.bylaw.reference.ToolModel.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * What holds for every catalog, shown on the engine alone. An entry can widen access only by saying
 * so: by giving a risk that some rule rewards, or by being the first to say where a command is.
 */
class CatalogLawTests {
  private static final int ROUNDS = Dice.CASES / Generator.STEPS / 2;
  private static final List<String> NAMES =
      List.of("*", "exec", "e*", "query", "q*", "RUN", "note", "other");

  @Test
  void addingAnEntryForRiskNeverWidensAccess() {
    neverWidens((dice, catalog) ->
        catalog.add(
            dice.between(0, catalog.size()),
            new Entry(
                dice.pickFrom(NAMES),
                dice.maybe(1, () -> dice.pick(RiskLevel.values())),
                null,
                null)));
  }

  @Test
  void addingAnEntryThatContradictsAnEarlierOneNeverWidensAccess() {
    neverWidens((dice, catalog) ->
        catalog.add(
            dice.pick(
                new Entry("query", null, "other", "shell"),
                new Entry("q*", null, null, "none"),
                new Entry("run", null, "other", null),
                new Entry("r*", null, null, "none"))));
  }

  private static void neverWidens(BiConsumer<Dice, List<Entry>> addition) {
    Dice.rounds(
        ROUNDS,
        dice -> {
          Generator generator = Generator.Kind.TOOLS.generate(dice, false);
          ToolModel model = withoutRewardForRisk((ToolModel) generator.model());
          List<Entry> catalog = new ArrayList<>(model.catalog());
          addition.accept(dice, catalog);
          ToolModel changed = new ToolModel(catalog, model.policies(), model.lines());
          List<Step> steps = generator.steps(dice);

          List<Answer> before = Rig.answers(model, Format.JSON, steps);
          List<Answer> after = Rig.answers(changed, Format.JSON, steps);

          for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            assertThat(after.get(i).outcome())
                .as(() -> step + "\n" + Format.yaml(changed.written()))
                .isGreaterThanOrEqualTo(before.get(i).outcome());
          }
        });
  }

  /** Leaves the risk to rules that stop a call, which cover higher levels too. */
  private static ToolModel withoutRewardForRisk(ToolModel model) {
    return model.with(
        model.policies().stream()
            .map(policy ->
                new ToolModel.Policy(
                    policy.id(),
                    policy.level(),
                    policy.names(),
                    policy.fallback(),
                    List.of(),
                    policy.rules().stream()
                        .filter(rule ->
                            !readsRisk(rule.condition())
                                && (rule.riskLevels().isEmpty() || !rule.is("allow")))
                        .toList(),
                    policy.violations().stream().filter(it -> !readsRisk(it.condition())).toList()))
            .toList());
  }

  private static boolean readsRisk(@Nullable Condition condition) {
    return condition != null
        && Format.json(Tree.of("c", condition.written())).contains("riskLevel");
  }
}
