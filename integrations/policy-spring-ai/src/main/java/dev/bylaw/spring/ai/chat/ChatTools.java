package dev.bylaw.spring.ai.chat;

import java.util.List;
import java.util.Objects;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;

/** Reads and replaces the tools among a chat's options. */
final class ChatTools {
  private ChatTools() {}

  static List<ToolCallback> of(ToolCallingChatOptions options) {
    return Objects.requireNonNullElse(options.getToolCallbacks(), List.of());
  }

  /** Returns a copy of the same type, so that a provider's own options survive. */
  static ToolCallingChatOptions replace(ToolCallingChatOptions options, List<ToolCallback> tools) {
    return of(options).equals(tools) ? options : options.mutate().toolCallbacks(tools).build();
  }
}
