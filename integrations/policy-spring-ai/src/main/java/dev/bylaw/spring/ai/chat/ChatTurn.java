package dev.bylaw.spring.ai.chat;

import dev.bylaw.Decision;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.PendingCall;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Sent;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import tools.jackson.databind.json.JsonMapper;

/**
 * One exchange with a model, with all its rounds of tools. It is what those tools run under, so
 * each of them finds it, on any thread and however it came into the chat.
 *
 * <p>A chat is resumed by answering the first round in the model's place, with the stored call. The
 * usual tool loop then runs that through the usual guard, and takes the result to the model.
 */
final class ChatTurn implements CallContext.Grant {

  private static final String RESUMED = "The call that was waiting for approval has been answered.";

  private final CallContext.@Nullable Grant outer;
  private final Map<String, PendingCall> pending =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final AtomicReference<@Nullable ApprovalRequest> toReplay;
  private final AtomicReference<@Nullable ApprovalRequest> replayed = new AtomicReference<>();

  ChatTurn(CallContext.@Nullable Grant outer, @Nullable ApprovalRequest paused) {
    this.outer = outer;
    this.toReplay = new AtomicReference<>(paused);
  }

  /** Models, and chat memory, expect a message of the user's between two of the assistant's. */
  static ChatClientRequest withUserMessage(ChatClientRequest request) {
    List<Message> messages = new ArrayList<>(request.prompt().getInstructions());
    if (!messages.isEmpty() && messages.getLast() instanceof UserMessage) {
      return request;
    }
    messages.add(new UserMessage(RESUMED));
    return request.mutate().prompt(new Prompt(messages, request.prompt().getOptions())).build();
  }

  /** What stands in for the model's answer, once; null if the model is to be asked. */
  @SuppressWarnings("NullAway") // It cannot see in Spring AI's jar that a context may hold nulls.
  @Nullable ChatClientResponse replay(ChatClientRequest request) {
    ApprovalRequest paused = toReplay.getAndSet(null);
    if (paused == null) {
      return null;
    }
    replayed.set(paused);
    Sent sent = sent(paused);
    // Some providers take only nine letters and digits for a call's id.
    String id = UUID.randomUUID().toString().replace("-", "").substring(0, 9);
    var call = new AssistantMessage.ToolCall(id, "function", sent.toolName(), sent.json());
    AssistantMessage message =
        AssistantMessage.builder().content("").toolCalls(List.of(call)).build();
    return new ChatClientResponse(
        new ChatResponse(List.of(new Generation(message))), request.context());
  }

  /** The id of the approval that this call resumes. Only the first call after a replay has one. */
  @Nullable String takeResumed(String toolName) {
    ApprovalRequest paused = replayed.getAndSet(null);
    return paused != null && sent(paused).toolName().equals(toolName) ? paused.id() : null;
  }

  void pause(ApprovalRequiredException refusal, String toolName, String input) {
    boolean byCaller = refusal.getDecision().asksCaller();
    String id = refusal.getApprovalId();
    pending.put(
        id, new PendingCall(id, toolName, input, String.valueOf(refusal.getMessage()), byCaller));
  }

  /** Notes that a call which was pending earlier in this turn has run after all. */
  void ran(@Nullable String approvalId) {
    pending.remove(approvalId);
  }

  boolean hasPending() {
    return !pending.isEmpty();
  }

  ChatClientResponse listPendingIn(ChatClientResponse response) {
    if (pending.isEmpty()) {
      return response;
    }
    List<PendingCall> calls = List.copyOf(pending.values());
    ChatResponse chat =
        Objects.requireNonNullElse(response.chatResponse(), new ChatResponse(List.of()));
    return response
        .mutate()
        .chatResponse(ChatResponse.builder().from(chat).metadata(PendingCall.KEY, calls).build())
        .context(PendingCall.KEY, calls)
        .build();
  }

  /** A request that the tool's own method queued has only the arguments that its approver saw. */
  private static Sent sent(ApprovalRequest paused) {
    ApprovalRequest.RequestedCall call = paused.call();
    return call.sent() != null
        ? call.sent()
        : new Sent(call.toolName(), JsonMapper.shared().writeValueAsString(call.arguments()));
  }

  @Override
  public @Nullable Decision decision() {
    return outer == null ? null : outer.decision();
  }

  @Override
  public boolean isWithinTool() {
    return outer != null && outer.isWithinTool();
  }

  @Override
  public void refusedWithin(Supplier<PolicyDeniedException> refusal) {
    if (outer != null) {
      outer.refusedWithin(refusal);
    }
  }
}
