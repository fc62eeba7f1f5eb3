package dev.bylaw.internal.tool;

import dev.bylaw.Outcome;
import dev.bylaw.Reach;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.EnumSet;
import java.util.stream.Stream;

/**
 * Tells how far a caller gets with a tool, knowing neither the command nor the arguments. Here
 * undecided means that it depends on them, so "never" is said only when it is certain.
 */
final class ToolSurvey {
  private final DecisionState state;
  private final ToolCall call;
  private final Levels levels;
  private Truth denied = Truth.FALSE;
  private Truth granted = Truth.FALSE;
  private Truth toolBanLifted = Truth.FALSE;
  private boolean mayBeHeld;

  ToolSurvey(DecisionState state, ToolCall call, Levels levels) {
    this.state = state;
    this.call = call;
    this.levels = levels;
  }

  Reach reach() {
    for (int level = 0; level < levels.all().size(); level++) {
      survey(level);
    }
    Outcome ungranted = levels.ungranted();
    if (denied == Truth.TRUE || (granted == Truth.FALSE && ungranted == Outcome.DENY)) {
      return Reach.NEVER;
    }
    boolean free =
        denied == Truth.FALSE && !mayBeHeld && !levels.readsCommandsOf(state.tool().name(), false);
    return free && (granted == Truth.TRUE || ungranted == Outcome.ALLOW)
        ? Reach.ALWAYS
        : Reach.SOMETIMES;
  }

  private void survey(int index) {
    Level level = levels.all().get(index);
    String tool = state.tool().name();
    Truth grantedByName = Truth.FALSE;
    for (CheckedRule rule : level.rules) {
      if (rule.unmetKey(call, tool) != null || levels.overridden(index, rule.id())) {
        continue;
      }
      Truth truth = matches(rule);
      if (rule.effect() == RuleAction.ALLOW) {
        granted = index <= levels.lastGranting() ? granted.or(truth) : granted;
        grantedByName =
            rule.tools().exact().contains(tool) ? grantedByName.or(truth) : grantedByName;
      } else if (rule.effect() == RuleAction.DENY) {
        denied = denied.or(rule.onToolNameAlone() ? toolBanLifted.not() : truth);
      }
      mayBeHeld |= truth != Truth.FALSE && rule.effect() == RuleAction.REQUIRE_APPROVAL;
    }
    toolBanLifted = toolBanLifted.or(grantedByName);
    for (CheckedToolPolicy.Violation violation : level.violations) {
      ToolPolicy.Violation description = violation.description();
      if (!levels.overridden(index, description.id())) {
        Truth truth = evaluate(violation.condition());
        denied = description.severity() == ToolPolicy.Severity.CRITICAL ? denied.or(truth) : denied;
      }
    }
  }

  private Truth matches(CheckedRule rule) {
    RiskLevel least = state.tool().risk();
    Truth risk = Truth.of(rule.coversRisk(least));
    for (RiskLevel higher :
        EnumSet.range(least == null ? RiskLevel.LOW : least, RiskLevel.CRITICAL)) {
      risk = risk == Truth.of(rule.coversRisk(higher)) ? risk : Truth.UNDECIDED;
    }
    Truth command = rule.command() == null ? Truth.TRUE : Truth.UNDECIDED;
    return risk.and(command).and(evaluate(rule.condition()));
  }

  /** Any condition that reads the details of a call may throw on them, which denies. */
  private Truth evaluate(CheckedCondition condition) {
    Truth truth = state.evaluate(condition.condition());
    mayBeHeld |=
        condition.observable()
            || state.failure() != null
            || Stream.of("arguments", "metadata", "command")
                .anyMatch(root -> !condition.namesUnder(root).isEmpty());
    return truth;
  }
}
