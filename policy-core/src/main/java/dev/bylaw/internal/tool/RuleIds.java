package dev.bylaw.internal.tool;

import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.CheckedToolPolicy.Tier;
import dev.bylaw.model.Position;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks what tool policies say of each other: that ids are unique, and can be overridden. */
final class RuleIds {
  private record Place(Tier tier, Position position) {}

  private final Map<String, Place> places = new TreeMap<>();
  private final Problems problems;

  private RuleIds(Problems problems) {
    this.problems = problems;
  }

  static void check(List<CheckedToolPolicy> policies, Problems problems) {
    RuleIds ids = new RuleIds(problems);
    for (CheckedToolPolicy policy : policies) {
      policy.description().rules().forEach(rule -> ids.add(rule.id(), policy, rule.position()));
      policy
          .description()
          .violations()
          .forEach(violation -> ids.add(violation.id(), policy, violation.position()));
    }
    for (CheckedToolPolicy policy : policies) {
      policy.overrides.forEach(id -> ids.checkOverride(id, policy.tier()));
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
      problems.error(
          id.position(),
          Messages.suggest(
              "'overrides' names the unknown id " + Messages.quote(id.text()),
              id.text(),
              places.keySet()));
    } else if ((place == null ? Tier.GLOBAL : place.tier()).compareTo(tier) <= 0) {
      problems.error(
          id.position(),
          "'overrides' cannot lift "
              + Messages.quote(id.text())
              + " from here: it lifts only what a broader level says, so"
              + " the policy needs 'agents' or 'channels' that are more specific");
    }
  }
}
