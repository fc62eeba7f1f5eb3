package dev.bylaw.internal.tool;

import dev.bylaw.Outcome;
import dev.bylaw.model.ToolPolicy;
import java.util.List;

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
    for (int level = 0; level < all.size(); level++) {
      if (!all.get(level).readsCommands) {
        continue;
      }
      for (RuleIndex index : all.get(level).indexesFor(tool)) {
        for (CheckedRule rule : index.onCommands()) {
          boolean counts =
              naming
                  ? !rule.tools().isEmpty() && rule.description().names(tool)
                  : rule.tools().covers(tool);
          counts &= rule.terms().labelled().covers(tool);
          if (counts && !overridden(level, rule.id())) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
