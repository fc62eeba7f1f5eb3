package dev.bylaw.spring.internal.enforce;

import dev.bylaw.Decision;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.PolicyDeniedException;

/**
 * Lets approved tool calls through. The enforcer consults the bean of this type, if there is one,
 * for each tool call whose outcome is {@code require_approval}, except in audit mode.
 */
@FunctionalInterface
public interface ApprovalGate {

  /** The property of a refusal that holds the id of the approval awaited. */
  String APPROVAL_ID = "approvalId";

  /**
   * Uses up the approval of this exact call, or else queues a request and throws. It may block.
   *
   * <p>No rate-limit permit has been taken yet. When this returns, the enforcer decides the call
   * afresh, which takes the permits and lets a newer deny win. The enforcer audits the decision
   * either way; the gate audits only the approval's own steps.
   *
   * @return the id of the approval used
   * @throws PolicyDeniedException if the call may not run now
   */
  String admit(Caller caller, ToolCall call, Decision decision);
}
