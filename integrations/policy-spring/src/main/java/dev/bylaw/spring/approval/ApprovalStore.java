package dev.bylaw.spring.approval;

import dev.bylaw.spring.approval.ApprovalRequest.Status;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps approval requests. A bean of this type replaces Bylaw's own stores. It guards nothing: to
 * read or answer requests, use {@link Approvals}.
 *
 * <p>Each method is atomic across all instances, and what it wrote outlasts a crash and a rollback
 * of the caller's transaction. Ids, tenants and digests are compared exactly. If a method throws,
 * the call that needs approval is refused.
 *
 * <p>A request is <em>open</em> from when it is queued until its answer is {@linkplain #collect
 * collected}, or its {@code expiresAt} is reached. A call has at most one open request. Expiry is
 * not a step that anyone takes: return each request {@linkplain ApprovalRequest#at as it reads} at
 * {@code now}.
 */
public interface ApprovalStore {

  /** Returns the open request of the call that has this digest. */
  Optional<ApprovalRequest> findOpen(String callDigest, Instant now);

  /**
   * Adds a pending request, unless at its {@code requestedAt} the call has an open one or there is
   * no room.
   *
   * @param callDigest 64 characters that stand for the call, with its sender and tenant
   * @param senderDigest 64 characters that stand for the sender and tenant
   * @param maxPending the most pending requests that the sender may have
   */
  Queued queue(ApprovalRequest request, String callDigest, String senderDigest, int maxPending);

  /** Returns a request of the tenant. */
  Optional<ApprovalRequest> find(String tenantId, String id, Instant now);

  /**
   * Returns a tenant's requests by {@code requestedAt} and then {@code id}, both descending. The
   * caller reads until its page is full and closes the stream, so fetch them a few at a time.
   */
  Stream<ApprovalRequest> list(String tenantId, Status status, Instant now);

  /**
   * Replaces a request with its answered form, and tells whether it did. It must still be pending,
   * and the new form must have all the {@code approvedBy} of the stored one, so that no answer
   * given meanwhile is lost. A request that needs more people is still pending in its new form.
   */
  boolean answer(ApprovalRequest answered, Instant now);

  /**
   * Closes a request, if it is open and has the given one's status, and tells whether it did. An
   * approved request becomes {@code USED}; a rejected one stays so. Of all who race, exactly one
   * gets true, and for an approval that one's call runs.
   */
  boolean collect(ApprovalRequest answered, Instant now);

  /** Forgets the requests whose {@code expiresAt} is before the instant. Called once a minute. */
  void deleteExpiredBefore(Instant instant);

  /**
   * A store may return a call's command and arguments as a map or list of this type, which parses
   * its text only when it is looked into. A page is then measured without parsing it.
   */
  interface Unparsed {
    /** The length of the text. */
    int length();
  }

  /** What came of queueing a request. */
  enum Queued {
    ADDED,
    /** The call has an open request, or another thread or instance was in the way. */
    RACED,
    /** The sender has as many pending requests as it may, or as much of the store. */
    SENDER_FULL,
    /** The tenant has as much of the store as it may. */
    TENANT_FULL
  }
}
