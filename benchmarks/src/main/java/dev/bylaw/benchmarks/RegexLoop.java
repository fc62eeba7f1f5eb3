package dev.bylaw.benchmarks;

import dev.bylaw.PolicyDecision;
import dev.bylaw.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The usual tool guard: try each rule in turn, with its regex compiled beforehand. */
final class RegexLoop {
  private record Rule(
      String id,
      String action,
      String reason,
      @Nullable String tool,
      @Nullable Pattern pattern,
      Set<String> senders,
      Set<String> channels,
      @Nullable String risk) {

    boolean matches(ToolCall call) {
      return (tool == null || tool.equals(call.toolName()))
          && (pattern == null || pattern.matcher(String.valueOf(call.command())).find())
          && (senders.isEmpty() || senders.contains(call.sender().senderId()))
          && (channels.isEmpty() || channels.contains(call.sender().channelId()))
          && (risk == null || risk.equals(String.valueOf(call.riskLevel())));
    }
  }

  private final List<Rule> rules = new ArrayList<>();

  RegexLoop(JsonNode policy) {
    for (JsonNode rule : policy.get("rules")) {
      JsonNode match = rule.get("match");
      rules.add(
          new Rule(
              rule.get("id").asString(),
              rule.get("action").asString(),
              rule.get("reason").asString(),
              match.path("toolName").asString(null),
              match
                  .optional("commandPattern")
                  .map(regex -> Pattern.compile(regex.asString()))
                  .orElse(null),
              strings(match.path("senderIds")),
              strings(match.path("channelIds")),
              match.path("riskLevel").asString(null)));
    }
  }

  private static Set<String> strings(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).collect(Collectors.toSet());
  }

  PolicyDecision decide(ToolCall call) {
    List<String> warnings = new ArrayList<>();
    List<String> applied = new ArrayList<>();
    boolean approval = false;
    for (Rule rule : rules) {
      if (rule.matches(call)) {
        applied.add(rule.id());
        switch (rule.action()) {
          case "deny" -> {
            return new PolicyDecision(false, rule.reason(), warnings, false, applied);
          }
          case "require_approval" -> approval = true;
          case "warn" -> warnings.add(rule.reason());
          default -> {}
        }
      }
    }
    return new PolicyDecision(true, null, warnings, approval, applied);
  }
}
