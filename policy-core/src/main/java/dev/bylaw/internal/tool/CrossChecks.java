package dev.bylaw.internal.tool;

import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.CheckedToolPolicy.Tier;
import dev.bylaw.model.Position;
import dev.bylaw.model.ToolPolicy.Default;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Checks what tool policies say of each other: ids, overrides and inherited defaults. */
record CrossChecks(Map<String, Place> places, Problems problems) {
  record Place(Tier tier, Position position) {}

  static void check(List<CheckedToolPolicy> policies, Problems problems) {
    CrossChecks ids = new CrossChecks(new TreeMap<>(), problems);
    for (CheckedToolPolicy policy : policies) {
      policy.rules.forEach(it -> ids.add(it.id(), policy, it.description().position()));
      policy.violations.forEach(it -> ids.add(it.id(), policy, it.description().position()));
    }
    Set<String> onCommands =
        policies.stream()
            .flatMap(policy -> policy.rules.stream())
            .filter(rule -> rule.command() != null && rule.effect() != RuleAction.ALLOW)
            .map(CheckedRule::id)
            .collect(Collectors.toSet());
    for (CheckedToolPolicy policy : policies) {
      for (Lift lift : policy.overrides) {
        int errors = problems.errorCount();
        ids.checkOverride(lift.id(), policy.tier());
        if (lift.isNarrowed()
            && errors == problems.errorCount()
            && !onCommands.contains(lift.id().text())) {
          problems.error(
              lift.id().position(),
              "an override can be narrowed only for one rule that restricts commands, paths or hosts; name such a rule, or write the id alone");
        }
      }
    }
    checkInheritance(
        policies.stream().filter(policy -> policy.tier() == Tier.GLOBAL).toList(), problems);
  }

  /** An allow-list that inherits from nothing would allow everything else too. */
  private static void checkInheritance(List<CheckedToolPolicy> global, Problems problems) {
    if (global.stream().anyMatch(it -> it.description().defaultAction() != Default.INHERIT)) {
      return;
    }
    for (CheckedToolPolicy policy : global) {
      if (policy.rules.stream().anyMatch(rule -> rule.effect() == RuleAction.ALLOW)) {
        problems.error(
            policy.description().position(),
            "no global policy states a default for this one to inherit; write 'default: deny' or 'default: allow'");
      }
    }
  }

  private void add(String id, CheckedToolPolicy policy, Position position) {
    Place first = places.putIfAbsent(id, new Place(policy.tier(), position));
    // A rule without an id has been reported as that.
    if (first != null && !id.isEmpty()) {
      problems.error(
          position,
          "the id " + Messages.quote(id) + " is repeated; it is first used at " + first.position());
    }
  }

  private void checkOverride(Node id, Tier tier) {
    Place place = places.get(id.text());
    if (place == null && !id.text().equals("*")) {
      String unknown = "'overrides' names the unknown id " + Messages.quote(id.text());
      problems.error(id.position(), Messages.suggest(unknown, id.text(), places.keySet()));
    } else if ((place == null ? Tier.GLOBAL : place.tier()).compareTo(tier) <= 0) {
      problems.error(
          id.position(),
          "'overrides' cannot lift %s from here: it lifts only what a broader level says, so the policy needs 'agents' or 'channels' that are more specific"
              .formatted(Messages.quote(id.text())));
    }
  }
}
