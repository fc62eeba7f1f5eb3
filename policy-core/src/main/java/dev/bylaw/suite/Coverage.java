package dev.bylaw.suite;

import dev.bylaw.Explanation;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.model.ToolPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Remembers which statements, rules and violations some case has matched. */
final class Coverage {
  /** Scenarios that load the same file share its positions, and so add up. */
  private final Set<Problem> all = new LinkedHashSet<>();

  private final Set<Problem> reached = new HashSet<>();

  /** Adds some policies, and returns where to report the steps that match among them. */
  Consumer<Explanation.Step> watch(PolicySet policies) {
    Map<List<String>, List<Problem>> items = expect(policies);
    return step ->
        reached.addAll(
            items.getOrDefault(List.of(step.policyId(), step.rule(), step.effect()), List.of()));
  }

  /** Adds some policies, and returns their parts by policy, name and effect. */
  Map<List<String>, List<Problem>> expect(PolicySet policies) {
    Map<List<String>, List<Problem>> items = new HashMap<>();
    for (Policy policy : policies.policies()) {
      policy.statements().forEach(s -> add(items, policy.id(), s.name(), s.effect(), s.position()));
    }
    for (ToolPolicy policy : policies.toolPolicies()) {
      // A rule that carries examples is tested by them whenever it loads.
      policy.rules().stream()
          .filter(r -> !r.hasExamples())
          .forEach(r -> add(items, policy.id(), r.id(), r.action(), r.position()));
      policy.violations().forEach(v -> add(items, policy.id(), v.id(), v.severity(), v.position()));
    }
    return items;
  }

  private void add(
      Map<List<String>, List<Problem>> items,
      String policy,
      String rule,
      Enum<?> effect,
      Position position) {
    Problem item = new Problem(position, "no case reaches " + policy + "/" + rule);
    all.add(item);
    items
        .computeIfAbsent(List.of(policy, rule, Messages.label(effect)), key -> new ArrayList<>())
        .add(item);
  }

  List<Problem> unreached() {
    return all.stream().filter(item -> !reached.contains(item)).toList();
  }
}
