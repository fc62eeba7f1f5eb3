package dev.bylaw.spring.approval;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A tool call that needs a person's approval, and what became of it. Policies on {@code
 * approval:read} and {@code approval:decide} see this as {@code resource}.
 *
 * @param reason why the policies ask for approval
 * @param expiresAt when the request lapses unanswered, or its answer unused
 * @param decidedBy who approved or rejected it
 * @param comment what they said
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
    @Nullable String comment) {

  /** Returns the request as it reads at a time: expired, if it is pending or approved too long. */
  public ApprovalRequest at(Instant now) {
    boolean lapses = status == Status.PENDING || status == Status.APPROVED;
    return lapses && !now.isBefore(expiresAt) ? withStatus(Status.EXPIRED) : this;
  }

  /** Returns a copy with another status. */
  public ApprovalRequest withStatus(Status status) {
    return new ApprovalRequest(
        id, status, tenantId, call, reason, requestedAt, expiresAt, decidedBy, decidedAt, comment);
  }

  /**
   * Returns the request once its answer is collected: an approval is spent; a rejection stays one.
   */
  public ApprovalRequest collected() {
    return status == Status.APPROVED ? withStatus(Status.USED) : this;
  }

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
   */
  public record RequestedCall(
      String toolName,
      @Nullable Object command,
      Map<String, @Nullable Object> arguments,
      String senderId,
      String agentId,
      String channelId) {

    /** Leaves out the command and the arguments, which may hold secrets. */
    @Override
    public String toString() {
      return toolName + " by " + senderId;
    }
  }
}
