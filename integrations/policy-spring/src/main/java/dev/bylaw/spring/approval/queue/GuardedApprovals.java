package dev.bylaw.spring.approval.queue;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import org.jspecify.annotations.Nullable;

/** The approver's side of approvals. Every look-up is by the caller's own tenant. */
public final class GuardedApprovals implements Approvals {
  private final ApprovalQueue queue;

  private final PolicyEnforcer enforcer;
  private final Callers callers;

  /** Creates the bean. */
  public GuardedApprovals(ApprovalQueue queue, PolicyEnforcer enforcer, Callers callers) {
    this.queue = queue;

    this.enforcer = enforcer.strict();
    this.callers = callers;
  }

  @Override
  public Page list(Status status, int page, int size) {
    CallContext caller = callerWhoMight(READ);
    return queue.list(
        caller.principal().tenantId(), status, page, size, it -> permits(caller, READ, it));
  }

  @Override
  public ApprovalRequest get(String id) {
    CallContext caller = callerWhoMight(READ);
    ApprovalRequest request = find(caller, id);
    require(caller, caller.action(READ, request));
    return request;
  }

  @Override
  public boolean canApprove(ApprovalRequest request) {
    CallContext caller = callers.capture();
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
    CallContext caller = callerWhoMight(DECIDE);
    ApprovalRequest request = find(caller, id);
    Action action = caller.action(DECIDE, request);
    if (answer == Status.APPROVED && isOwn(caller, request)) {
      String reason = "Nobody approves their own call";
      enforcer.authorize(caller, new Attempt.Denied(action, reason)).orThrow();
    }
    Decision allowed = require(caller, action);
    return queue.answer(request, answer, comment, caller.principal(), allowed);
  }

  /** Refuses whoever may do this to no request at all, before they can learn which ones exist. */
  private CallContext callerWhoMight(String name) {
    CallContext caller = callers.capture();
    Action action = caller.action(name, null);
    if (!caller.principal().authenticated()) {
      String reason = "Approvals need a caller who has signed in";
      enforcer.authorize(caller, new Attempt.Denied(action, reason)).orThrow();
    }
    if (!enforcer.previews().reaches(caller, action)) {
      require(caller, action);
    }
    return caller;
  }

  private ApprovalRequest find(CallContext caller, String id) {
    String tenantId = caller.principal().tenantId();
    return queue.find(tenantId, id).orElseThrow(ApprovalNotFoundException::new);
  }

  private boolean permits(CallContext caller, String action, ApprovalRequest request) {
    return enforcer.previews().permits(caller, caller.action(action, request));
  }

  private Decision require(CallContext caller, Action action) {
    return enforcer.authorize(caller, new Attempt.OfAction(action, false)).orThrow();
  }

  private static boolean isOwn(CallContext caller, ApprovalRequest request) {
    return request.call().senderId().equals(caller.principal().id());
  }
}
