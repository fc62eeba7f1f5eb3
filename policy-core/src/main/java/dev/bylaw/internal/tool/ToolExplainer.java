package dev.bylaw.internal.tool;

import dev.bylaw.Explanation;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Listens to a tool call's evaluation, and puts into words what each rule made of the call. */
final class ToolExplainer {
  /** Why a rule's condition was not even tested. */
  enum Miss {
    TOOL_NAME("toolName does not match"),
    LABELS("the tool has none of its labels"),
    ANSWERED("it has been approved earlier in this conversation"),
    SENDER("senderIds does not match"),
    CHANNEL("channelIds does not match"),
    RISK("riskLevel does not match"),
    OVERRIDDEN("a more specific policy overrides it"),
    BAN_LIFTED("a more specific policy grants this tool by name"),
    NOTHING_GRANTED("it grants no part of the command"),
    COMMAND("the command does not match");

    private final String detail;

    Miss(String detail) {
      this.detail = detail;
    }
  }

  private final List<Explanation.Step> steps = new ArrayList<>();

  void missed(Clause clause, Miss miss) {
    add(
        clause,
        false,
        miss.detail,
        miss != Miss.TOOL_NAME && miss != Miss.LABELS && miss != Miss.COMMAND);
  }

  void tested(
      Clause clause, Truth truth, @Nullable String cause, CommandCriteria.@Nullable Hit hit) {
    SimpleCommand part = hit == null ? null : hit.step();
    if (hit != null && part != null && truth != Truth.FALSE) {
      String how = hit.sure() ? "it matches " : "an expansion could make it match ";
      add(clause, hit.sure(), how + Command.describe(part), true);
    } else {
      boolean matched =
          truth != Truth.FALSE && (truth != Truth.UNDECIDED || clause.effect() != RuleAction.ALLOW);
      add(clause, matched, clause.condition().describe("the condition", truth, cause), true);
    }
  }

  void failed(Clause clause, RuntimeException failure) {
    add(clause, true, DecisionState.describe(failure), true);
  }

  private void add(Clause clause, boolean matched, String detail, boolean related) {
    boolean limit = clause instanceof CheckedRule rule && rule.terms().limit() != null;
    String effect = limit ? "limit" : Messages.label(clause.effect());
    steps.add(
        new Explanation.Step(clause.policyId(), clause.id(), effect, matched, detail, related));
  }

  List<Explanation.Step> steps() {
    return List.copyOf(steps);
  }
}
