package dev.bylaw.spring.ai;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.model.ChatResponse;

/**
 * A tool call of a chat that has not run, because it waits for approval.
 *
 * <pre>{@code
 * ChatClientResponse response = chatClient.prompt(question).call().chatClientResponse();
 * List<PendingCall> pending = PendingCall.in(response);
 * // Once one has been answered:
 * chatClient.prompt().advisors(PendingCall.resume(approvalId)).call().content();
 * }</pre>
 *
 * @param arguments as the model sent them, in JSON
 * @param message what the model was told
 * @param byCaller whether the chat's own user is among those who must approve it
 */
public record PendingCall(
    String approvalId, String toolName, String arguments, String message, boolean byCaller) {

  /** The key of the list in a response's context, and in its metadata. */
  public static final String KEY = "policy.pending";

  /** The advisors' parameter that {@link #resume} sets. */
  public static final String RESUME = "policy.resume";

  /** Returns the calls that a response leaves pending. Of a stream, the last element has them. */
  public static List<PendingCall> in(ChatClientResponse response) {
    return among(response.context().get(KEY));
  }

  /** The same for what {@code chatResponse()} returns. */
  public static List<PendingCall> in(ChatResponse response) {
    return among(response.getMetadata().get(KEY));
  }

  /**
   * Has a request begin with the call that was paused. If it was approved, it is decided afresh and
   * runs, once. Its result, or else why it did not run, goes to the model.
   *
   * <p>The request must be sent by the same user, in the same conversation and with the same tools.
   * It throws {@link dev.bylaw.spring.approval.ApprovalNotFoundException} if that user has no such
   * call in that conversation.
   */
  public static Consumer<ChatClient.AdvisorSpec> resume(String approvalId) {
    return advisors -> advisors.param(RESUME, approvalId);
  }

  private static List<PendingCall> among(@Nullable Object value) {
    return value instanceof List<?> calls
        ? calls.stream().map(PendingCall.class::cast).toList()
        : List.of();
  }
}
