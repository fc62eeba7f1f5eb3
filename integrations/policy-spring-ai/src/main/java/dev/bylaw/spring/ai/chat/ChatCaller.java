package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.PendingCall;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.reactive.OffLoop;
import dev.bylaw.spring.reactive.Subscribers;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Mono;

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
    this(Callers.portable(calls.callers().capture()), calls);
  }

  private ChatCaller(CallContext caller, ToolCalls calls) {
    this.caller = caller;
    this.calls = calls;
  }

  /** Returns the caller that was captured for the request, or else the current one. */
  static ChatCaller of(ChatClientRequest request, ToolCalls calls) {
    return request.context().get(KEY) instanceof ChatCaller captured
        ? captured
        : new ChatCaller(calls);
  }

  /**
   * For a chat that was sent where no thread knew the caller: the one in the subscriber's context.
   */
  Mono<ChatCaller> ofSubscriber() {
    return Subscribers.caller(calls.callers().snapshot().as(null, caller))
        .filter(subscriber ->
            subscriber.authentication() != null || subscriber.outer().scope().sender() != null)
        .flatMap(subscriber ->
            OffLoop.<ChatCaller>call(true, () -> subscriber.call(() -> new ChatCaller(calls))))
        .defaultIfEmpty(this);
  }

  CallContext caller() {
    return caller;
  }

  /** Whether the request resumes a call, which {@link #beginTurn} then looks up in the store. */
  static boolean resumes(ChatClientRequest request) {
    return request.context().get(PendingCall.RESUME) != null;
  }

  /**
   * Returns this caller within the request's conversation, and under a new {@link ChatTurn}. A chat
   * that a tool begins stays in the conversation of that tool, to which its answer goes.
   */
  ChatCaller beginTurn(ChatClientRequest request) {
    Object memory = request.context().get(ChatMemory.CONVERSATION_ID);
    CallContext.Grant outer = caller.grant();
    boolean inherits =
        caller.scope().conversation() != null || (outer != null && outer.isWithinTool());
    CallContext context =
        memory == null || inherits
            ? caller
            : caller.within(caller.scope().withConversation(memory.toString()), caller.request());
    ApprovalRequest paused = resumes(request) ? paused(context, request) : null;
    if (paused != null) {
      PolicyScope scope =
          context.scope().withAgent(paused.call().agentId()).withChannel(paused.call().channelId());
      context =
          new CallContext(
              context.principal(),
              context.authentication(),
              context.unknownBecause(),
              paused.call().agentId(),
              paused.call().channelId(),
              scope,
              context.request(),
              outer);
    }
    return new ChatCaller(context.under(new ChatTurn(outer, paused)), calls);
  }

  private ApprovalRequest paused(CallContext context, ChatClientRequest request) {
    String id = String.valueOf(request.context().get(PendingCall.RESUME));
    return calls
        .callers()
        .runAs(context, () -> calls.enforcer().findOwnRequest(context, id))
        .orElseThrow(ApprovalNotFoundException::new);
  }

  /** Null unless the outermost advisor has begun one. */
  @Nullable ChatTurn turn() {
    return caller.grant() instanceof ChatTurn turn ? turn : null;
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
