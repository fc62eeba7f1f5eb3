package dev.bylaw.spring.approval;

/**
 * An application event for each step of an approval. It is published on the instance and thread
 * that took the step, once the step is stored. A listener's exception is logged and undoes nothing.
 */
public sealed interface ApprovalEvent {

  /** The request, as the step left it. */
  ApprovalRequest request();

  /** A call was queued. Repeats of a pending call publish nothing. */
  record Requested(ApprovalRequest request) implements ApprovalEvent {}

  /** Someone approved the call. */
  record Approved(ApprovalRequest request) implements ApprovalEvent {}

  /** Someone rejected the call. */
  record Rejected(ApprovalRequest request) implements ApprovalEvent {}

  /** The approval is spent, and the call is about to run. */
  record Used(ApprovalRequest request) implements ApprovalEvent {}
}
