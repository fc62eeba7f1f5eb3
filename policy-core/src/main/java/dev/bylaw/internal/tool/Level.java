package dev.bylaw.internal.tool;

import dev.bylaw.internal.support.Maps;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.Default;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tool policies of one agent, of one channel, or the global ones, merged and indexed. */
final class Level {
  /** In evaluation order: by priority, then load order. A rule's index here is its rank. */
  final List<CheckedRule> rules;

  final List<CheckedToolPolicy.Violation> violations;
  final ClauseIndex violationIndex;

  /** The strictest default that is stated, and the policy that states it. */
  final Default stated;

  final String statedBy;

  private final Set<String> overrides;
  private final boolean overridesAll;
  private final Map<String, List<RuleIndex>> byTool;
  private final List<RuleIndex> forOtherTools;

  Level(List<CheckedToolPolicy> policies) {
    Comparator<CheckedRule> byPriority = Comparator.comparingInt(it -> it.description().priority());
    rules =
        policies.stream().flatMap(it -> it.rules.stream()).sorted(byPriority.reversed()).toList();
    violations = policies.stream().flatMap(policy -> policy.violations.stream()).toList();
    Map<Integer, Clause> ranked = new TreeMap<>();
    violations.forEach(violation -> ranked.put(ranked.size(), violation));
    violationIndex = ClauseIndex.of(ranked);

    List<ToolPolicy> descriptions = policies.stream().map(CheckedToolPolicy::description).toList();
    ToolPolicy strictest =
        Collections.max(descriptions, Comparator.comparing(ToolPolicy::defaultAction));
    stated = strictest.defaultAction();
    statedBy = strictest.id();
    overrides =
        descriptions.stream().flatMap(it -> it.overrides().stream()).collect(Collectors.toSet());
    overridesAll = overrides.contains("*");

    Map<String, Map<Integer, CheckedRule>> named = new HashMap<>();
    Map<Integer, CheckedRule> globbed = new TreeMap<>();
    for (int rank = 0; rank < rules.size(); rank++) {
      CheckedRule rule = rules.get(rank);
      if (rule.tools().isEmpty() || !rule.tools().globs().isEmpty()) {
        globbed.put(rank, rule);
      } else {
        for (String tool : rule.tools().exact()) {
          named.computeIfAbsent(tool, key -> new TreeMap<>()).put(rank, rule);
        }
      }
    }
    List<RuleIndex> shared = globbed.isEmpty() ? List.of() : List.of(new RuleIndex(globbed));
    forOtherTools = shared;
    byTool =
        Maps.mapValues(
            named, own -> Stream.concat(Stream.of(new RuleIndex(own)), shared.stream()).toList());
  }

  /** The indexes that together hold every rule for a tool. */
  List<RuleIndex> indexesFor(String tool) {
    return byTool.getOrDefault(tool, forOtherTools);
  }

  /** Whether this level lifts a broader level's rule or violation by its id. */
  boolean overrides(String id) {
    return overridesAll || overrides.contains(id);
  }
}
