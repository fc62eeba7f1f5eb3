package dev.bylaw.internal.tool;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.command.CommandPart;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.language.CheckedCondition;
import dev.bylaw.internal.language.Verdict;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of the rules and violations over one call. What they find goes to {@link Findings}. */
final class ToolEvaluation {
  private final DecisionState state;
  private final ToolCall call;
  private final Levels levels;
  private final Command command;
  private final @Nullable List<Explanation.Step> steps;
  private final Findings findings;

  /** What the current level's rules that name the tool without a glob have granted. */
  private @Nullable Grant grantByName;

  /** Whether such a grant covered the call, which lifts broader denies on the tool's name alone. */
  private boolean toolBanLifted;

  ToolEvaluation(
      DecisionState state,
      ToolCall call,
      Levels levels,
      Command command,
      @Nullable List<Explanation.Step> steps) {
    this.state = state;
    this.call = call;
    this.levels = levels;
    this.command = command;
    this.steps = steps;
    this.findings = new Findings(command);
  }

  Decision decide() {
    if (!command.texts().isEmpty()) {
      state.work().allowReading(command.length());
    }
    for (int level = 0; level < levels.all().size() && !findings.isFinal(); level++) {
      runRules(level);
    }
    for (int level = 0; level < levels.all().size() && !findings.isFinal(); level++) {
      runViolations(level);
    }
    return findings.conclude(levels, state.retryAfter());
  }

  private void runRules(int index) {
    Level level = levels.all().get(index);
    List<RuleIndex> indexes = level.indexesFor(state.tool().name());
    if (indexes.isEmpty() && steps == null) {
      return;
    }
    BitSet candidates = new BitSet(level.rules.size());
    if (steps != null) {
      candidates.set(0, level.rules.size());
    } else {
      for (int i = 0; i < indexes.size(); i++) {
        indexes.get(i).addCandidates(call.sender().senderId(), command, candidates);
      }
    }
    grantByName = null;
    for (int rank = candidates.nextSetBit(0);
        rank >= 0 && !findings.isFinal();
        rank = candidates.nextSetBit(rank + 1)) {
      CheckedRule rule = level.rules.get(rank);
      try {
        run(rule, index);
      } catch (Work.Spent e) {
        fail(rule.policyId(), rule.id(), rule.action(), e);
      }
    }
    toolBanLifted |= grantByName != null && grantByName.covers(command);
  }

  private void run(CheckedRule rule, int level) {
    String unmet = rule.unmetKey(call, state.tool().name());
    if (unmet == null && !rule.coversRisk(state.tool().risk())) {
      unmet = "riskLevel";
    }
    if (unmet != null) {
      note(rule, false, unmet, " does not match");
    } else if (levels.overridden(level, rule.id())) {
      note(rule, false, "a more specific policy", " overrides it");
    } else if (toolBanLifted && rule.onToolNameAlone() && rule.action() == RuleAction.DENY) {
      note(rule, false, "a more specific policy", " grants this tool by name");
    } else if (rule.action() == RuleAction.ALLOW) {
      runAllow(rule, level);
    } else {
      runRestriction(rule);
    }
  }

  private void runAllow(CheckedRule rule, int level) {
    BitSet parts = rule.command() == null ? null : rule.command().grants(command, state.work());
    if (parts != null && parts.isEmpty()) {
      note(rule, false, "it grants no part", " of the command");
      return;
    }
    Truth truth = test(rule.policyId(), rule.id(), rule.action(), rule.condition());
    String cause = state.takeCause();
    if (truth == Truth.UNDECIDED) {
      findings.undecidedAllow(rule, cause);
    } else if (truth != Truth.FALSE) {
      findings.allow(rule, parts, level <= levels.lastGranting(), truth == Truth.LIMITED, cause);
      if (level < levels.all().size() - 1 && rule.tools().exact().contains(state.tool().name())) {
        grantByName = grantByName == null ? new Grant() : grantByName;
        grantByName.add(parts);
      }
    }
  }

  private void runRestriction(CheckedRule rule) {
    CommandCriteria.Hit hit =
        rule.command() == null ? null : rule.command().restricts(command, state.work());
    boolean doubtful = hit != null && !hit.sure();
    if ((rule.command() != null && hit == null)
        || (doubtful && !CheckedRule.stops(rule.action()))) {
      if (!command.texts().isEmpty()) {
        note(rule, false, "the command", " does not match");
      }
      return;
    }
    Truth truth = test(rule.policyId(), rule.id(), rule.action(), rule.condition());
    String cause = state.takeCause();
    if (truth == Truth.FALSE) {
      return;
    }
    CommandPart step = hit == null ? null : hit.step();
    if (step != null && steps != null) {
      steps.remove(steps.size() - 1);
      note(
          rule,
          !doubtful,
          doubtful ? "an expansion could make it match " : "it matches ",
          Command.describe(step));
    }
    if (doubtful) {
      findings.doubt(rule, Objects.requireNonNull(step));
    } else {
      findings.restrict(rule, step, truth == Truth.UNDECIDED ? cause : null);
    }
  }

  private void runViolations(int level) {
    List<CheckedToolPolicy.Violation> violations = levels.all().get(level).violations;
    for (int i = 0; i < violations.size() && !findings.isFinal(); i++) {
      CheckedToolPolicy.Violation violation = violations.get(i);
      ToolPolicy.Violation description = violation.description();
      if (levels.overridden(level, description.id())) {
        note(
            violation.policyId(),
            description.id(),
            description.severity(),
            false,
            "a more specific policy overrides it");
        continue;
      }
      Truth truth =
          test(
              violation.policyId(),
              description.id(),
              description.severity(),
              violation.condition());
      String cause = state.takeCause();
      if (truth != Truth.FALSE) {
        findings.violate(violation, truth == Truth.UNDECIDED ? cause : null);
      }
    }
  }

  /** Evaluates a condition. An exception ends the evaluation, and reads as false meanwhile. */
  private Truth test(String policyId, String id, Enum<?> effect, CheckedCondition condition) {
    Truth truth = state.evaluate(condition.condition());
    RuntimeException failure = state.failure();
    if (failure != null) {
      fail(policyId, id, effect, failure);
      return Truth.FALSE;
    }
    if (steps != null) {
      boolean matched =
          truth != Truth.FALSE && (truth != Truth.UNDECIDED || effect != RuleAction.ALLOW);
      note(
          policyId,
          id,
          effect,
          matched,
          Verdict.of(truth, state.takeCause(), condition, "the condition").detail());
    }
    return truth;
  }

  private void fail(String policyId, String id, Enum<?> effect, RuntimeException failure) {
    findings.fail(policyId, id, failure);
    note(policyId, id, effect, true, DecisionState.describe(failure));
  }

  /** The detail comes in two parts, so that nothing is joined unless somebody is listening. */
  private void note(CheckedRule rule, boolean matched, String subject, String predicate) {
    if (steps != null) {
      note(rule.policyId(), rule.id(), rule.action(), matched, subject + predicate);
    }
  }

  private void note(String policyId, String id, Enum<?> effect, boolean matched, String detail) {
    if (steps != null) {
      steps.add(new Explanation.Step(policyId, id, Messages.label(effect), matched, detail));
    }
  }
}
