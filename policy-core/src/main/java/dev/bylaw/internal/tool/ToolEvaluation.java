package dev.bylaw.internal.tool;

import dev.bylaw.Decision;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.conversation.Visit;
import dev.bylaw.internal.reach.Targets;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.tool.ToolExplainer.Miss;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How levels, rules and violations combine: one run of them over one call. What they find goes to
 * {@link Findings}. An explanation listens to it, and analysis runs it on a call of which parts are
 * unknown.
 */
final class ToolEvaluation implements Supplier<Targets> {
  private final DecisionState state;
  private final ToolCall call;
  private final Levels levels;
  private final Command command;
  private final @Nullable ToolExplainer listener;
  private final Findings findings;

  /** Null if no policy keeps conversations, and in analysis. */
  private final @Nullable Visit visit;

  /** Those that have matched. They are asked last, so that a denied call spares the store. */
  private @Nullable List<CheckedRule> limits;

  /** What the current level's rules that name the tool without a glob have granted. */
  private @Nullable Grant grantByName;

  /** Whether such a grant covered the call, which lifts broader denies on the tool's name alone. */
  private boolean toolBanLifted;

  private @Nullable Targets targets;

  ToolEvaluation(
      DecisionState state,
      ToolCall call,
      Levels levels,
      Command command,
      @Nullable Visit visit,
      @Nullable ToolExplainer listener) {
    this.visit = visit;
    this.state = state;
    this.call = call;
    this.levels = levels;
    this.command = command;
    this.listener = listener;
    this.findings = new Findings(command);
  }

  /** Takes the decision for a call that nothing matches, whose version all decisions get. */
  Decision decide(Decision plainAllow) {
    if (!command.texts().isEmpty()) {
      state.work().allowReading(command.length());
    }
    for (int level = 0; level < levels.all().size() && !findings.isFinal(); level++) {
      runRules(level);
    }
    for (int level = 0; level < levels.all().size() && !findings.isFinal(); level++) {
      runViolations(level);
    }
    for (int i = 0; limits != null && i < limits.size() && !findings.isFinal(); i++) {
      CheckedRule rule = limits.get(i);
      Objects.requireNonNull(rule.terms().limit()).check(rule, state, visit, findings);
    }
    if (command.unseen() != null && levels.stopsCommandsOf(state.tool().name())) {
      findings.doubt(null, command.unseen());
    }
    return findings.conclude(levels, state.retryAfter(), plainAllow);
  }

  /** The call's paths and hosts, for the few rules that ask. */
  @Override
  public Targets get() {
    if (targets == null) {
      targets = command.targets(state.tool().folders(), call.arguments(), state.work());
    }
    return targets;
  }

  private void runRules(int index) {
    Ranked[] rules = candidates(levels.all().get(index));
    grantByName = null;
    for (int i = 0; i < rules.length && !findings.isFinal(); i++) {
      try {
        run(rules[i], index);
      } catch (Work.Spent e) {
        fail(rules[i].clause(), e);
      }
    }
    toolBanLifted |= grantByName != null && grantByName.covers(command);
  }

  private Ranked[] candidates(Level level) {
    if (listener != null || command.unknown() || (visit != null && command.mayHideSteps())) {
      return level.rules;
    }
    List<RuleIndex> indexes = level.indexesFor(state.tool().name());
    Ranked[] found = Ranked.NONE;
    for (int i = 0; i < indexes.size(); i++) {
      found = Ranked.merge(found, indexes.get(i).select(state, call.sender().senderId(), command));
    }
    return found;
  }

  private void run(Ranked ranked, int level) {
    CheckedRule rule = ranked.rule();
    Miss unmet = rule.unmetKey(call, state.tool());
    if (unmet != null) {
      missed(rule, unmet);
    } else if (levels.overridden(level, rule.id())) {
      missed(rule, Miss.OVERRIDDEN);
    } else if (toolBanLifted && rule.onToolNameAlone() && rule.effect() == RuleAction.DENY) {
      missed(rule, Miss.BAN_LIFTED);
    } else if (rule.effect() == RuleAction.ALLOW) {
      runAllow(ranked, level);
    } else {
      runRestriction(rule, ranked.rest(), level);
    }
  }

  private void runAllow(Ranked ranked, int level) {
    CheckedRule rule = ranked.rule();
    CommandCriteria criteria = command.unknown() ? null : rule.command();
    BitSet parts = criteria == null ? null : criteria.grants(command, state.work(), this);
    if (parts != null && parts.isEmpty()) {
      missed(rule, Miss.NOTHING_GRANTED);
      return;
    }
    Truth truth = state.atBest(onCommand(rule).and(test(rule, ranked.rest(), null)), Truth.TRUE);
    String cause = state.takeCause();
    if (truth == Truth.UNDECIDED) {
      findings.undecidedAllow(rule, cause);
    } else if (truth != Truth.FALSE) {
      findings.allow(ranked, parts, level <= levels.lastGranting(), truth == Truth.LIMITED, cause);
      if (level < levels.all().size() - 1 && rule.tools().exact().contains(state.tool().name())) {
        grantByName = grantByName == null ? new Grant() : grantByName;
        grantByName.add(parts);
      }
    }
  }

  private void runRestriction(CheckedRule rule, CheckedCondition condition, int level) {
    boolean isLimit = rule.terms().limit() != null;
    // What cannot be read may be what a limit counts.
    boolean anyCommand = command.unknown() || (isLimit && command.mayHideSteps());
    CommandCriteria criteria = anyCommand ? null : rule.command();
    CommandCriteria.Hit hit =
        criteria == null
            ? null
            : criteria.restricts(command, state.work(), this, levels.narrowing(level, rule.id()));
    boolean doubtful = hit != null && !hit.sure();
    if ((criteria != null && hit == null) || (doubtful && !CheckedRule.stops(rule.effect()))) {
      if (!command.texts().isEmpty()) {
        missed(rule, Miss.COMMAND);
      }
      return;
    }
    Truth truth = state.atBest(onCommand(rule).and(test(rule, condition, hit)), Truth.FALSE);
    String cause = state.takeCause();
    if (truth == Truth.FALSE) {
      return;
    }
    SimpleCommand part = hit == null ? null : hit.step();
    String remembered = rule.terms().remembered();
    if (isLimit) {
      limits = limits == null ? new ArrayList<>() : limits;
      limits.add(rule);
    } else if (doubtful) {
      String step = Command.describe(Objects.requireNonNull(part));
      findings.doubt(rule, "an expansion in " + step + " could make it match the rule");
    } else if (remembered != null && visit != null && visit.remembers(remembered)) {
      missed(rule, Miss.ANSWERED);
    } else {
      findings.restrict(rule, part, truth == Truth.UNDECIDED ? cause : null);
    }
  }

  /** What a rule's command comes to, as far as its criteria have not been tried. */
  private Truth onCommand(CheckedRule rule) {
    return command.unknown() && rule.command() != null ? Truth.UNDECIDED : Truth.TRUE;
  }

  private void runViolations(int level) {
    ClauseIndex index = levels.all().get(level).violations;
    Ranked[] found = listener != null ? index.all() : index.select(state);
    for (int i = 0; i < found.length && !findings.isFinal(); i++) {
      CheckedToolPolicy.Violation violation = (CheckedToolPolicy.Violation) found[i].clause();
      if (levels.overridden(level, violation.id())) {
        missed(violation, Miss.OVERRIDDEN);
        continue;
      }
      Truth truth = state.atBest(test(violation, found[i].rest(), null), Truth.FALSE);
      String cause = state.takeCause();
      if (truth != Truth.FALSE) {
        findings.violate(violation, truth == Truth.UNDECIDED ? cause : null);
      }
    }
  }

  /** Evaluates a condition. An exception ends the evaluation, and reads as false meanwhile. */
  private Truth test(Clause clause, CheckedCondition condition, CommandCriteria.@Nullable Hit hit) {
    Truth truth = state.evaluate(condition);
    RuntimeException failure = state.failure();
    // At best, what is unknown would have kept the evaluation from getting that far.
    if (failure != null && !state.seeksBestCase()) {
      fail(clause, failure);
      return Truth.FALSE;
    }
    if (listener != null) {
      listener.tested(clause, truth, state.takeCause(), hit);
    }
    return truth;
  }

  private void fail(Clause clause, RuntimeException failure) {
    findings.fail(clause, failure);
    if (listener != null) {
      listener.failed(clause, failure);
    }
  }

  private void missed(Clause clause, Miss miss) {
    if (listener != null) {
      listener.missed(clause, miss);
    }
  }
}
