package dev.bylaw.spring.approval.queue;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.call.Entities;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Requests as the queue hands them to a store. */
final class Requests {
  private Requests() {}

  static CallIdentity identify(PolicyPrincipal sender, ToolCall call) {
    return CallIdentity.of(sender.tenantId(), call, call, Entities.NONE);
  }

  static ApprovalRequest pending(
      CallIdentity call, @Nullable String reason, Instant now, Instant expiresAt) {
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
}
