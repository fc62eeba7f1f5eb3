package dev.bylaw.spring.approval;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.bylaw.ApprovalNeed;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tool call that needs a person's approval, and what became of it. Policies on {@code
 * approval:read} and {@code approval:decide} see this as {@code resource}.
 *
 * @param reason why the policies ask for approval
 * @param expiresAt when the request lapses unanswered, or its answer unused
 * @param decidedBy who approved or rejected it
 * @param comment what they said
 * @param needs all that must be met; none stands for the approval of one other person
 * @param approvedBy who has approved so far, in order
 */
public record ApprovalRequest(
    String id,
    Status status,
    String tenantId,
    RequestedCall call,
    @Nullable String reason,
    Instant requestedAt,
    Instant expiresAt,
    @Nullable String decidedBy,
    @Nullable Instant decidedAt,
    @Nullable String comment,
    List<ApprovalNeed> needs,
    List<String> approvedBy) {

  /** Copies the lists. */
  public ApprovalRequest {
    needs = List.copyOf(needs);
    approvedBy = List.copyOf(approvedBy);
  }

  /** Creates a request that one other person answers. */
  public ApprovalRequest(
      String id,
      Status status,
      String tenantId,
      RequestedCall call,
      @Nullable String reason,
      Instant requestedAt,
      Instant expiresAt,
      @Nullable String decidedBy,
      @Nullable Instant decidedAt,
      @Nullable String comment) {
    this(
        id,
        status,
        tenantId,
        call,
        reason,
        requestedAt,
        expiresAt,
        decidedBy,
        decidedAt,
        comment,
        List.of(),
        List.of());
  }

  /** Whether some need is this person's to meet, be it met or not. */
  public boolean asks(String person) {
    return needsOf(person).findAny().isPresent();
  }

  /** Whether it is pending, and this person's approval would bring it nearer to being approved. */
  public boolean awaits(String person) {
    return status == Status.PENDING
        && !approvedBy.contains(person)
        && needsOf(person).anyMatch(need -> !need.isMetBy(approvedBy, call.senderId()));
  }

  /** Whether these people meet all its needs. */
  public boolean isMetBy(List<String> approvers) {
    return allNeeds().allMatch(need -> need.isMetBy(approvers, call.senderId()));
  }

  private Stream<ApprovalNeed> needsOf(String person) {
    return allNeeds()
        .filter(it -> (it.by() == ApprovalNeed.By.CALLER) == person.equals(call.senderId()));
  }

  private Stream<ApprovalNeed> allNeeds() {
    return needs.isEmpty() ? Stream.of(ApprovalNeed.usual(null, "")) : needs.stream();
  }

  /** Returns the request as it reads at a time: expired, if it is pending or approved too long. */
  public ApprovalRequest at(Instant now) {
    boolean lapses = status == Status.PENDING || status == Status.APPROVED;
    return lapses && !now.isBefore(expiresAt) ? withStatus(Status.EXPIRED) : this;
  }

  /** Returns a copy with another status. */
  public ApprovalRequest withStatus(Status status) {
    return new ApprovalRequest(
        id,
        status,
        tenantId,
        call,
        reason,
        requestedAt,
        expiresAt,
        decidedBy,
        decidedAt,
        comment,
        needs,
        approvedBy);
  }

  /**
   * Returns the request once its answer is collected: an approval is spent; a rejection stays one.
   */
  public ApprovalRequest collected() {
    return status == Status.APPROVED ? withStatus(Status.USED) : this;
  }

  /** A call as a model sent it: the name that it knows the tool by, and the arguments. */
  public record Sent(String toolName, String json) {}

  /** Where a request stands. */
  public enum Status {
    /** It waits for an answer. */
    PENDING,
    /** The next repeat of the call will run. */
    APPROVED,
    REJECTED,
    /** The call was let through, once. */
    USED,
    /** It was not answered in time, or was approved and not used in time. */
    EXPIRED
  }

  /**
   * The call, with its values as JSON would hold them. An object shows its class as {@code @type}.
   *
   * @param command the command, when the call has one apart from its arguments
   * @param sent what a chat is resumed with. It may hold what the arguments hide, so is not shown
   */
  public record RequestedCall(
      String toolName,
      @Nullable Object command,
      Map<String, @Nullable Object> arguments,
      String senderId,
      String agentId,
      String channelId,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String conversationId,
      @JsonIgnore @Nullable Sent sent) {

    /** Creates a call that belongs to no chat. */
    public RequestedCall(
        String toolName,
        @Nullable Object command,
        Map<String, @Nullable Object> arguments,
        String senderId,
        String agentId,
        String channelId) {
      this(toolName, command, arguments, senderId, agentId, channelId, null, null);
    }

    /** Returns this call as part of a conversation. */
    public RequestedCall within(@Nullable String conversationId, @Nullable Sent sent) {
      return new RequestedCall(
          toolName, command, arguments, senderId, agentId, channelId, conversationId, sent);
    }

    /** Leaves out the command and the arguments, which may hold secrets. */
    @Override
    public String toString() {
      return toolName + " by " + senderId;
    }
  }
}
