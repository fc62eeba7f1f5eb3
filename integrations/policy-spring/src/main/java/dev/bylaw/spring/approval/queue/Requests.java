package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The steps in the life of a request. */
final class Requests {
  private Requests() {}

  static ApprovalRequest pending(
      BoundCall call, @Nullable String reason, Instant now, Instant expiresAt) {
    String id = UUID.randomUUID().toString();
    return new ApprovalRequest(
        id,
        Status.PENDING,
        call.tenantId(),
        call.shown().get(),
        reason,
        now,
        expiresAt,
        null,
        null,
        null);
  }

  static ApprovalRequest answered(
      ApprovalRequest request,
      Status answer,
      String by,
      @Nullable String comment,
      Instant now,
      Instant expiresAt) {
    return new ApprovalRequest(
        request.id(),
        answer,
        request.tenantId(),
        request.call(),
        request.reason(),
        request.requestedAt(),
        expiresAt,
        by,
        now,
        comment);
  }

  /** An approval is spent when the call collects it; a rejection stays one. */
  static ApprovalRequest collected(ApprovalRequest request) {
    return request.status() == Status.APPROVED ? request.withStatus(Status.USED) : request;
  }
}
