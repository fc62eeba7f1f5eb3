package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyDeniedException;

/**
 * Lets approved tool calls through. The enforcer consults the bean of this type, if there is one,
 * for each tool call whose outcome is {@code require_approval}, except in audit mode.
 */
@FunctionalInterface
public interface ApprovalGate {

  /**
   * Uses up the approval of this exact call, or else queues a request and throws. It may block.
   *
   * <p>The enforcer audits the decision either way; the gate audits only the approval's own steps.
   *
   * @param decideAfresh to be run just before an approval is spent. It takes the call's permits,
   *     once, and throws if the call is now refused, which must leave the approval as it is
   * @return the id of the approval used
   * @throws PolicyDeniedException if the call may not run now
   */
  String admit(Caller caller, ToolInvocation call, Decision decision, Runnable decideAfresh);
}
