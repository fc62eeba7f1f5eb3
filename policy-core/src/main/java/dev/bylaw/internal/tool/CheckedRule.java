package dev.bylaw.internal.tool;

import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.tool.ToolExplainer.Miss;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule that is known to work. An empty set of senders, channels or risks accepts any.
 *
 * @param onToolNameAlone whether {@code toolName} is all that its {@code match} has
 */
record CheckedRule(
    String policyId,
    String id,
    RuleAction effect,
    ToolPolicy.Rule description,
    ToolNames tools,
    Set<String> senders,
    Set<String> channels,
    Set<RiskLevel> risks,
    @Nullable CommandCriteria command,
    CheckedCondition condition,
    boolean onToolNameAlone,
    Terms terms)
    implements Clause {

  /** The first key about the tool or its caller that the call does not meet, if any. */
  @Nullable Miss unmetKey(ToolCall call, DecisionState.Tool tool) {
    if (!tools.covers(tool.name())) {
      return Miss.TOOL_NAME;
    }
    if (!terms.labelled().covers(tool.name())) {
      return Miss.LABELS;
    }
    if (!senders.isEmpty() && !senders.contains(call.sender().senderId())) {
      return Miss.SENDER;
    }
    if (!channels.isEmpty() && !channels.contains(call.sender().channelId())) {
      return Miss.CHANNEL;
    }
    return coversRisk(tool.risk()) ? null : Miss.RISK;
  }

  /** A call without a risk counts as low where that stops it, and as no level otherwise. */
  private boolean coversRisk(@Nullable RiskLevel risk) {
    if (risks.isEmpty()) {
      return true;
    }
    return risk == null ? stops(effect()) && risks.contains(RiskLevel.LOW) : risks.contains(risk);
  }

  static boolean stops(RuleAction action) {
    return action == RuleAction.DENY || action == RuleAction.REQUIRE_APPROVAL;
  }
}
