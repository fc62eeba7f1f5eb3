package dev.bylaw.internal.tool;

import dev.bylaw.internal.support.Maps;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.Default;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tool policies of one agent, of one channel, or the global ones, merged and indexed. */
final class Level {
  /** In evaluation order: by priority, then load order. */
  final Ranked[] rules;

  final ClauseIndex violations;

  /** Whether any rule has a {@code command} or {@code commandPattern}. */
  final boolean readsCommands;

  /** The strictest default that is stated, and the policy that states it. */
  final Default stated;

  final String statedBy;

  private final Set<String> overrides;
  private final boolean overridesAll;
  private final Map<String, List<Lift>> narrowed;
  private final Map<String, List<RuleIndex>> byTool;
  private final List<RuleIndex> forOtherTools;

  Level(List<CheckedToolPolicy> policies, String version) {
    Comparator<CheckedRule> byPriority = Comparator.comparingInt(it -> it.description().priority());
    rules =
        Ranked.inOrder(
            policies.stream()
                .flatMap(it -> it.rules.stream())
                .sorted(byPriority.reversed())
                .toList(),
            version);
    readsCommands = Stream.of(rules).anyMatch(it -> it.rule().command() != null);
    violations =
        ClauseIndex.of(
            List.of(
                Ranked.inOrder(
                    policies.stream().flatMap(it -> it.violations.stream()).toList(), version)));

    List<ToolPolicy> descriptions = policies.stream().map(CheckedToolPolicy::description).toList();
    ToolPolicy strictest =
        Collections.max(descriptions, Comparator.comparing(ToolPolicy::defaultAction));
    stated = strictest.defaultAction();
    statedBy = strictest.id();
    List<Lift> lifts = policies.stream().flatMap(it -> it.overrides.stream()).toList();
    overrides =
        lifts.stream()
            .filter(it -> !it.isNarrowed())
            .map(Lift::written)
            .collect(Collectors.toSet());
    narrowed =
        lifts.stream()
            .filter(Lift::isNarrowed)
            .collect(Collectors.groupingBy(it -> it.id().text()));
    overridesAll = overrides.contains("*");

    Map<String, List<Ranked>> named = new HashMap<>();
    List<Ranked> globbed = new ArrayList<>();
    for (Ranked rule : rules) {
      ToolNames own = rule.rule().tools();
      ToolNames tools = own.isEmpty() ? rule.rule().terms().labelled() : own;
      if (tools.isEmpty() || !tools.globs().isEmpty()) {
        globbed.add(rule);
      } else {
        for (String tool : tools.exact()) {
          named.computeIfAbsent(tool, _ -> new ArrayList<>()).add(rule);
        }
      }
    }
    List<RuleIndex> shared = globbed.isEmpty() ? List.of() : List.of(new RuleIndex(globbed));
    forOtherTools = shared;
    byTool =
        Maps.mapValues(
            named, its -> Stream.concat(Stream.of(new RuleIndex(its)), shared.stream()).toList());
  }

  /** The indexes that together hold every rule for a tool. */
  List<RuleIndex> indexesFor(String tool) {
    return byTool.getOrDefault(tool, forOtherTools);
  }

  List<Lift> narrowing(String id) {
    return narrowed.getOrDefault(id, List.of());
  }

  /** Whether this level lifts a broader level's rule or violation by its id. */
  boolean overrides(String id) {
    return overridesAll || overrides.contains(id);
  }
}
