package dev.bylaw.spring.approval;

import dev.bylaw.spring.approval.ApprovalRequest.Status;

/** The request can no longer be answered: someone else was first, or it has expired. */
public final class ApprovalNotPendingException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Status status;

  /** Creates an exception for a request in the given state. */
  public ApprovalNotPendingException(Status status) {
    super("The approval request is " + status + ", so it can no longer be answered");
    this.status = status;
  }

  /** Where the request stands. */
  public Status getStatus() {
    return status;
  }
}
