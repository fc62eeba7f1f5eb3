package dev.bylaw.internal.tool;

import dev.bylaw.Outcome;
import dev.bylaw.model.ToolPolicy;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The levels that apply to one call, from the most specific.
 *
 * @param hasGlobal whether the last of them is the global one
 */
record Levels(List<Level> all, boolean hasGlobal) {

  /** Whether a level more specific than the given one lifts the id. */
  boolean overridden(int level, String id) {
    for (int i = 0; i < level; i++) {
      if (all.get(i).overrides(id)) {
        return true;
      }
    }
    return false;
  }

  /** The narrowed overrides of an id, from the levels more specific than the given one. */
  List<Lift> narrowing(int level, String id) {
    List<Lift> lifts = List.of();
    for (int i = 0; i < level; i++) {
      List<Lift> own = all.get(i).narrowing(id);
      lifts = lifts.isEmpty() ? own : Stream.concat(lifts.stream(), own.stream()).toList();
    }
    return lifts;
  }

  /** The last level whose grants count: the first that states a default, or else the broadest. */
  int lastGranting() {
    int level = 0;
    while (level < all.size() - 1 && all.get(level).stated == ToolPolicy.Default.INHERIT) {
      level++;
    }
    return level;
  }

  /** What a call gets that no rule grants. */
  Outcome ungranted() {
    return switch (all.get(lastGranting()).stated) {
      case ALLOW -> Outcome.ALLOW;
      case REQUIRE_APPROVAL -> Outcome.REQUIRE_APPROVAL;
      case DENY -> Outcome.DENY;
      case INHERIT -> hasGlobal ? Outcome.ALLOW : Outcome.DENY;
    };
  }

  /**
   * Whether a rule in force looks at the tool's commands.
   *
   * @param naming whether only rules count that name the tool, and so expect it to have a command
   */
  boolean readsCommandsOf(String tool, boolean naming) {
    return hasRuleOnCommands(tool, naming, _ -> true);
  }

  /** Whether a rule in force may stop the tool's commands by what they run. */
  boolean stopsCommandsOf(String tool) {
    return hasRuleOnCommands(tool, false, rule -> CheckedRule.stops(rule.effect()));
  }

  private boolean hasRuleOnCommands(String tool, boolean naming, Predicate<CheckedRule> wanted) {
    for (int level = 0; level < all.size(); level++) {
      if (!all.get(level).readsCommands) {
        continue;
      }
      for (RuleIndex index : all.get(level).indexesFor(tool)) {
        for (CheckedRule rule : index.onCommands()) {
          boolean counts =
              naming
                  ? !rule.tools().isEmpty()
                      && rule.description().readsCommand()
                      && rule.description().names(tool)
                  : rule.tools().covers(tool);
          counts &= rule.terms().labelled().covers(tool);
          if (counts && wanted.test(rule) && !overridden(level, rule.id())) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
