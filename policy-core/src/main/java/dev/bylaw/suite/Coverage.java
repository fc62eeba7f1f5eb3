package dev.bylaw.suite;

import dev.bylaw.Call;
import dev.bylaw.Explanation;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Remembers which statements, rules and violations some case has matched. */
final class Coverage {
  /** What an explanation tells of a step. Several statements may have the same. */
  private record Label(boolean tool, String policy, String rule, String effect) {
    static Label of(boolean tool, String policy, String rule, Enum<?> effect) {
      return new Label(tool, policy, rule, Messages.label(effect));
    }
  }

  /** Scenarios that load the same file share its positions, and so add up. */
  private record Item(Problem unreached, int namesake) {}

  private final Map<Label, List<Item>> watched = new HashMap<>();
  private final Set<Item> all = new LinkedHashSet<>();
  private final Set<Item> reached = new HashSet<>();

  /** Adds the policies that the next cases run against. */
  void watch(PolicySet policies) {
    watched.clear();
    for (Policy policy : policies.policies()) {
      for (Statement it : policy.statements()) {
        add(Label.of(false, policy.id(), it.name(), it.effect()), it.position());
      }
    }
    for (ToolPolicy policy : policies.toolPolicies()) {
      for (ToolPolicy.Rule it : policy.rules()) {
        // A rule that carries examples is tested by them whenever it loads.
        if (!it.hasExamples()) {
          add(Label.of(true, policy.id(), it.id(), it.action()), it.position());
        }
      }
      for (ToolPolicy.Rule it : policy.limits()) {
        add(new Label(true, policy.id(), it.id(), "limit"), it.position());
      }
      for (ToolPolicy.Violation it : policy.violations()) {
        add(Label.of(true, policy.id(), it.id(), it.severity()), it.position());
      }
    }
  }

  private void add(Label label, Position position) {
    List<Item> namesakes = watched.computeIfAbsent(label, key -> new ArrayList<>());
    String message = "no case reaches " + label.policy() + "/" + label.rule();
    Item item = new Item(new Problem(position, message), namesakes.size());
    namesakes.add(item);
    all.add(item);
  }

  /** An explanation lists all of a policy's statements in order, which tells namesakes apart. */
  void note(Call call, List<Explanation.Step> steps) {
    Map<Label, Integer> seen = new HashMap<>();
    for (Explanation.Step step : steps) {
      Label label =
          new Label(call instanceof ToolCall, step.policyId(), step.rule(), step.effect());
      List<Item> namesakes = watched.getOrDefault(label, List.of());
      int index = seen.merge(label, 1, Integer::sum) - 1;
      if (step.matched() && index < namesakes.size()) {
        reached.add(namesakes.get(index));
      }
    }
  }

  List<Problem> unreached() {
    return all.stream().filter(item -> !reached.contains(item)).map(Item::unreached).toList();
  }
}
