package dev.bylaw;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An agent's call of a tool, decided by tool policies. A call whose agent, tool or sender is empty
 * is denied.
 *
 * @param command the command to judge, when it is not among the arguments; a list is an argument
 *     vector, and anything else but a string is unreadable
 * @param riskLevel the call's own risk, which the catalog may raise but never lower
 * @param conversationId which of its sender's conversations the call belongs to, as the server
 *     knows it. Calls without one share one conversation for each sender
 */
public record ToolCall(
    String agentId,
    String toolName,
    Sender sender,
    @Nullable Object command,
    @Nullable RiskLevel riskLevel,
    Map<String, ? extends @Nullable Object> arguments,
    Map<String, ? extends @Nullable Object> metadata,
    @Nullable String conversationId)
    implements Call {

  /** Creates a call that names no conversation. */
  public ToolCall(
      String agentId,
      String toolName,
      Sender sender,
      @Nullable Object command,
      @Nullable RiskLevel riskLevel,
      Map<String, ? extends @Nullable Object> arguments,
      Map<String, ? extends @Nullable Object> metadata) {
    this(agentId, toolName, sender, command, riskLevel, arguments, metadata, null);
  }

  /** Who asked for the call, and through which channel. */
  public record Sender(String channelId, String senderId) {}

  /** Creates a call without command, risk, arguments or metadata. */
  public static ToolCall of(String agentId, String toolName, Sender sender) {
    return new ToolCall(agentId, toolName, sender, null, null, Map.of(), Map.of());
  }

  /** Returns this call within the given conversation. */
  public ToolCall withConversationId(@Nullable String conversationId) {
    return new ToolCall(
        agentId, toolName, sender, command, riskLevel, arguments, metadata, conversationId);
  }

  /** Returns this call with the given command. */
  public ToolCall withCommand(@Nullable Object command) {
    return new ToolCall(
        agentId, toolName, sender, command, riskLevel, arguments, metadata, conversationId);
  }

  /** Returns this call with the given risk. */
  public ToolCall withRiskLevel(@Nullable RiskLevel riskLevel) {
    return new ToolCall(
        agentId, toolName, sender, command, riskLevel, arguments, metadata, conversationId);
  }

  /** Returns this call with the given arguments. */
  public ToolCall withArguments(Map<String, ? extends @Nullable Object> arguments) {
    return new ToolCall(
        agentId, toolName, sender, command, riskLevel, arguments, metadata, conversationId);
  }

  /** Returns this call with the given metadata. */
  public ToolCall withMetadata(Map<String, ? extends @Nullable Object> metadata) {
    return new ToolCall(
        agentId, toolName, sender, command, riskLevel, arguments, metadata, conversationId);
  }
}
