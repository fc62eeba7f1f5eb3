package dev.bylaw.spring.internal.approval;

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
        call.shown(),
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
    return request.status() == Status.APPROVED ? withStatus(request, Status.USED) : request;
  }

  /** Returns the request as it reads at the given time. */
  static ApprovalRequest at(Instant now, ApprovalRequest stored) {
    boolean lapses = stored.status() == Status.PENDING || stored.status() == Status.APPROVED;
    return lapses && !inTime(stored, now) ? withStatus(stored, Status.EXPIRED) : stored;
  }

  static boolean inTime(ApprovalRequest request, Instant now) {
    return now.isBefore(request.expiresAt());
  }

  private static ApprovalRequest withStatus(ApprovalRequest request, Status status) {
    return new ApprovalRequest(
        request.id(),
        status,
        request.tenantId(),
        request.call(),
        request.reason(),
        request.requestedAt(),
        request.expiresAt(),
        request.decidedBy(),
        request.decidedAt(),
        request.comment());
  }
}
