package dev.bylaw.spring.approval;

import dev.bylaw.spring.approval.ApprovalRequest.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and answers approval requests as the current caller, within that caller's tenant. The
 * policies must allow the named action {@value #READ} or {@value #DECIDE} on the request, in audit
 * mode too; a refusal is an {@code AccessDeniedException}. A request that asks its own sender needs
 * no such grant for them, unless a statement denies it. No tool can answer a request.
 */
public interface Approvals {

  /** The action of seeing a request. */
  String READ = "approval:read";

  /** The action of approving or rejecting a request. */
  String DECIDE = "approval:decide";

  /** The largest page. */
  int MAX_PAGE_SIZE = 100;

  /** The most text that the calls of a page take, unless it has only one. */
  int MAX_PAGE_LENGTH = 2 << 20;

  /** The longest comment, in characters. */
  int MAX_COMMENT_LENGTH = 2_000;

  /**
   * Lists the requests that the caller may read, newest first. A page holds fewer than {@code size}
   * where their calls would take more than 2 MB, so go by {@link Page#hasNext}.
   *
   * @param page counts from 0
   * @throws IllegalArgumentException if the page or its size is out of range
   */
  Page list(Status status, int page, int size);

  /**
   * Lists the pending requests that the caller may read, oldest first, and counts them. That means
   * deciding on each. A page begins at a request, so answering others moves none past it.
   *
   * @param from the {@link Backlog#next} of the page before; null for the oldest
   * @throws IllegalArgumentException if that is no such value, or the size is out of range
   */
  Backlog backlog(@Nullable String from, int size);

  /**
   * Returns one request.
   *
   * @throws ApprovalNotFoundException if the caller's tenant has no such request
   */
  ApprovalRequest get(String id);

  /** Whether the caller could approve the request now: which buttons to show. */
  boolean canApprove(ApprovalRequest request);

  /**
   * Adds the caller's approval. Once all its needs are met, the next repeat of the call runs, once.
   * Nobody may approve their own call, unless a rule says {@code by: caller}.
   *
   * @throws ApprovalNotFoundException if the caller's tenant has no such request
   * @throws ApprovalNotPendingException if it has been answered or has expired
   * @throws IllegalArgumentException if the comment is too long or holds a NUL character
   */
  ApprovalRequest approve(String id, @Nullable String comment);

  /** Refuses the call. It throws as {@link #approve} does, but one may reject one's own call. */
  ApprovalRequest reject(String id, @Nullable String comment);

  /**
   * Some of the pending requests.
   *
   * @param before how many older ones wait
   * @param total how many wait in all
   * @param next where the next page begins; null if this is the last
   */
  record Backlog(List<ApprovalRequest> content, int before, int total, @Nullable String next) {}

  /** Some of the requests. There is no total: counting would mean deciding on every request. */
  record Page(List<ApprovalRequest> content, int page, int size, boolean hasNext) {}
}
