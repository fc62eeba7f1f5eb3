package dev.bylaw.spring.approval.queue;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Reach;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import org.jspecify.annotations.Nullable;

/** The approver's side of approvals. Every look-up is by the caller's own tenant. */
public final class GuardedApprovals implements Approvals {
  private final ApprovalQueue queue;
  private final PolicyEngine engine;
  private final PolicyEnforcer enforcer;
  private final Callers callers;

  /** Creates the bean. */
  public GuardedApprovals(
      ApprovalQueue queue, PolicyEngine engine, PolicyEnforcer enforcer, Callers callers) {
    this.queue = queue;
    this.engine = engine;
    this.enforcer = enforcer;
    this.callers = callers;
  }

  @Override
  public Page list(Status status, int page, int size) {
    Caller caller = callerWhoMight(READ);
    return queue.list(
        caller.principal().tenantId(), status, page, size, it -> permits(caller, READ, it));
  }

  @Override
  public ApprovalRequest get(String id) {
    Caller caller = callerWhoMight(READ);
    ApprovalRequest request = find(caller, id);
    enforcer.enforceAlways(caller, callers.action(READ, request));
    return request;
  }

  @Override
  public boolean canApprove(ApprovalRequest request) {
    Caller caller = callers.current();
    return request.status() == Status.PENDING
        && caller.principal().authenticated()
        && request.tenantId().equals(caller.principal().tenantId())
        && !isOwn(caller, request)
        && permits(caller, DECIDE, request);
  }

  @Override
  public ApprovalRequest approve(String id, @Nullable String comment) {
    return answer(id, Status.APPROVED, comment);
  }

  @Override
  public ApprovalRequest reject(String id, @Nullable String comment) {
    return answer(id, Status.REJECTED, comment);
  }

  private ApprovalRequest answer(String id, Status answer, @Nullable String comment) {
    Caller caller = callerWhoMight(DECIDE);
    ApprovalRequest request = find(caller, id);
    Action action = callers.action(DECIDE, request);
    if (answer == Status.APPROVED && isOwn(caller, request)) {
      enforcer.refuseAlways(caller, action, "Nobody approves their own call");
    }
    Decision allowed = enforcer.enforceAlways(caller, action);
    return queue.answer(request, answer, comment, caller.principal(), allowed);
  }

  /** Refuses whoever may do this to no request at all, before they can learn which ones exist. */
  private Caller callerWhoMight(String name) {
    Caller caller = callers.current();
    Action action = callers.action(name, null);
    if (!caller.principal().authenticated()) {
      enforcer.refuseAlways(caller, action, "Approvals need a caller who has signed in");
    }
    if (engine.reach(caller.principal(), action) == Reach.NEVER) {
      enforcer.enforceAlways(caller, action);
    }
    return caller;
  }

  private ApprovalRequest find(Caller caller, String id) {
    return queue
        .find(caller.principal().tenantId(), id)
        .orElseThrow(ApprovalNotFoundException::new);
  }

  private boolean permits(Caller caller, String action, ApprovalRequest request) {
    return enforcer.preview(caller, callers.action(action, request)).permitted();
  }

  private static boolean isOwn(Caller caller, ApprovalRequest request) {
    return request.call().senderId().equals(caller.principal().id());
  }
}
