package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.enforce.Callers;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;

/**
 * The caller of one chat, as kept in the advisors' context. Applications log and serialise that
 * context, so this class has no getter and no text of its own.
 */
final class ChatCaller {
  static final String KEY = "policy.caller";

  private final CallContext caller;
  private final ToolCalls calls;

  /** Captures the caller on the current thread. */
  ChatCaller(ToolCalls calls) {
    this.caller = Callers.portable(calls.callers().capture());
    this.calls = calls;
  }

  /** Returns the caller that was captured for the request, or else the current one. */
  static ChatCaller of(ChatClientRequest request, ToolCalls calls) {
    return request.context().get(KEY) instanceof ChatCaller captured
        ? captured
        : new ChatCaller(calls);
  }

  CallContext caller() {
    return caller;
  }

  /** Returns the request with its tools guarded for this caller, less those not to be kept. */
  ChatClientRequest guardTools(ChatClientRequest request, Predicate<GuardedToolCallback> keep) {
    ChatClientRequest.Builder guarded = request.mutate().context(KEY, this);
    if (request.prompt().getOptions() instanceof ToolCallingChatOptions options) {
      List<ToolCallback> tools =
          ChatTools.of(options).stream()
              .map(tool -> new GuardedToolCallback(tool, calls, this::caller))
              .filter(keep)
              .map(ToolCallback.class::cast)
              .toList();
      guarded.prompt(
          new Prompt(request.prompt().getInstructions(), ChatTools.replace(options, tools)));
    }
    return guarded.build();
  }
}
