package dev.bylaw.spring.internal.approval;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps requests. Each method is atomic, and lasts whatever becomes of the caller's transaction.
 *
 * <p>A request is <em>open</em> from when it is queued until a repeat of its call has collected the
 * answer, or it expires. A call has at most one open request. Expiry is not a step that anyone has
 * to take: a request reads as expired from the moment that its time is up.
 */
interface ApprovalStore extends AutoCloseable {

  /** Returns the call's open request. */
  Optional<ApprovalRequest> findOpen(BoundCall call, Instant now);

  /** Adds a pending request, unless the call has an open one or there is no room. */
  Queued queue(BoundCall call, ApprovalRequest request, int maxPending);

  /** Returns a request of the tenant. */
  Optional<ApprovalRequest> find(String tenantId, String id, Instant now);

  /** Lists a tenant's requests, newest first, from just after the given one. */
  List<ApprovalRequest> list(
      String tenantId, Status status, @Nullable ApprovalRequest after, int limit, Instant now);

  /** Stores an answer, and tells whether the request was still pending. */
  boolean answer(ApprovalRequest answered, Instant now);

  /** Closes an answered request, which spends an approval. Of all who race, one gets true. */
  boolean collect(ApprovalRequest answered, Instant now);

  /** Forgets the requests whose time was up before the instant. */
  void deleteExpiredBefore(Instant instant);

  @Override
  default void close() {}

  /** What came of queueing a request. */
  enum Queued {
    ADDED,
    /** Another thread or instance was in the way; look again. */
    RACED,
    FULL
  }
}
