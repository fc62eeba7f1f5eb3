package dev.bylaw.internal.tool;

import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.language.CheckedCondition;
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
    ToolPolicy.Rule description,
    ToolNames tools,
    Set<String> senders,
    Set<String> channels,
    Set<RiskLevel> risks,
    @Nullable CommandCriteria command,
    CheckedCondition condition,
    boolean onToolNameAlone) {

  String id() {
    return description.id();
  }

  RuleAction action() {
    return description.action();
  }

  /** Names the first key about the tool or its caller that the call does not meet, if any. */
  @Nullable String unmetKey(ToolCall call, String tool) {
    if (!tools.covers(tool)) {
      return "toolName";
    }
    if (!senders.isEmpty() && !senders.contains(call.sender().senderId())) {
      return "senderIds";
    }
    return channels.isEmpty() || channels.contains(call.sender().channelId()) ? null : "channelIds";
  }

  /** A call without a risk counts as low where that stops it, and as no level otherwise. */
  boolean coversRisk(@Nullable RiskLevel risk) {
    if (risks.isEmpty()) {
      return true;
    }
    return risk == null ? stops(action()) && risks.contains(RiskLevel.LOW) : risks.contains(risk);
  }

  static boolean stops(RuleAction action) {
    return action == RuleAction.DENY || action == RuleAction.REQUIRE_APPROVAL;
  }
}
