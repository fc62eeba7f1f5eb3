package dev.bylaw.reference;

import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.reference.CommandLine.Part;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rule of a tool policy. Empty lists and nulls are the keys that its {@code match} omits. */
record ToolRule(
    String id,
    String action,
    int priority,
    List<String> toolNames,
    @Nullable String commandPattern,
    List<String> commands,
    boolean redirects,
    List<String> senderIds,
    List<String> channelIds,
    List<RiskLevel> riskLevels,
    @Nullable Condition condition) {

  String reason() {
    return "Because of " + id;
  }

  boolean is(String other) {
    return action.equals(other);
  }

  boolean isFor(ToolCall call) {
    return toolNames.isEmpty() || toolNames.stream().anyMatch(glob -> covers(glob, call));
  }

  boolean names(ToolCall call) {
    return toolNames.stream().anyMatch(glob -> !glob.equals("*") && covers(glob, call));
  }

  boolean namesWithoutGlob(ToolCall call) {
    return toolNames.stream().anyMatch(call.toolName()::equalsIgnoreCase);
  }

  static boolean covers(String glob, ToolCall call) {
    return Target.globMatches(
        glob.toLowerCase(Locale.ROOT), call.toolName().toLowerCase(Locale.ROOT));
  }

  boolean isDenyOnToolNameAlone() {
    return is("deny") && match().entries().keySet().stream().toList().equals(List.of("toolName"));
  }

  boolean looksAtCommands() {
    return commandPattern != null || !commands.isEmpty();
  }

  /** Whether everything but the command and the condition holds. */
  boolean fits(ToolCall call, @Nullable RiskLevel risk) {
    return isFor(call)
        && (senderIds.isEmpty() || senderIds.contains(call.sender().senderId()))
        && (channelIds.isEmpty() || channelIds.contains(call.sender().channelId()))
        && (riskLevels.isEmpty() || riskLevels.stream().anyMatch(level -> covers(level, risk)));
  }

  private boolean covers(RiskLevel level, @Nullable RiskLevel risk) {
    if (is("allow") || is("warn")) {
      return level == risk;
    }
    return level.compareTo(risk == null ? RiskLevel.LOW : risk) <= 0;
  }

  /** Whether this restricting rule finds the command. */
  boolean finds(CommandLine line, boolean isText) {
    if (commandPattern == null) {
      return line.parts().stream().anyMatch(part -> commands.stream().anyMatch(part::isFoundBy));
    }
    Pattern pattern = Pattern.compile(commandPattern);
    return pattern.matcher(line.text()).find()
        || (!isText
            && line.parts().stream().flatMap(Part::spellings).anyMatch(pattern.asPredicate()));
  }

  /** Whether this allow rule on commands grants the simple command. */
  boolean grants(Part part) {
    if (part.writes() && !redirects) {
      return false;
    }
    return commandPattern == null
        ? commands.stream().anyMatch(part::isGrantedBy)
        : Pattern.compile("(?:" + commandPattern + ")(?!\\S)").matcher(part.text()).lookingAt();
  }

  Tree written() {
    return Tree.of("id", id)
        .and("match", match())
        .and("action", action)
        .and("reason", reason())
        .and("priority", priority == 0 ? null : priority);
  }

  private Tree match() {
    return Tree.of("toolName", toolNames)
        .and("commandPattern", commandPattern)
        .and("command", commands)
        .and("redirects", redirects ? true : null)
        .and("senderIds", senderIds)
        .and("channelIds", channelIds)
        .and("riskLevel", riskLevels.stream().map(RiskLevel::toString).toList())
        .and("condition", Condition.writtenIfAny(condition));
  }
}
