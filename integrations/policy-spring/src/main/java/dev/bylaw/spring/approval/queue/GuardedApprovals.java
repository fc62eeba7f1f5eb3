package dev.bylaw.spring.approval.queue;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The approver's side of approvals. Every look-up is by the caller's own tenant. */
public final class GuardedApprovals implements Approvals {
  private final ApprovalQueue queue;

  private final PolicyEnforcer enforcer;
  private final Callers callers;
  private final PolicyEngine engine;

  /** Creates the bean. */
  public GuardedApprovals(
      ApprovalQueue queue, PolicyEnforcer enforcer, Callers callers, PolicyEngine engine) {
    this.engine = engine;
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
  public Backlog backlog(@Nullable String from, int size) {
    CallContext caller = callerWhoMight(READ);
    return queue.backlog(
        caller.principal().tenantId(), from, size, it -> permits(caller, READ, it));
  }

  @Override
  public ApprovalRequest get(String id) {
    CallContext caller = callerWhoMight(READ);
    ApprovalRequest request = find(caller, READ, id);
    require(caller, READ, request);
    return request;
  }

  @Override
  public boolean canApprove(ApprovalRequest request) {
    CallContext caller = callers.capture();
    return request.status() == Status.PENDING
        && caller.principal().authenticated()
        && request.tenantId().equals(caller.principal().tenantId())
        && request.awaits(idOf(caller))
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
    if (caller.grant() != null && caller.grant().isWithinTool()) {
      refuse(caller, caller.action(DECIDE, null), "A tool call never answers an approval");
    }
    ApprovalRequest request = find(caller, DECIDE, id);
    if (answer == Status.APPROVED && !request.asks(idOf(caller))) {
      refuse(
          caller,
          caller.action(DECIDE, request),
          isOwn(caller, request)
              ? "Nobody approves their own call"
              : "Only its sender can confirm this call");
    }
    Decision allowed = require(caller, DECIDE, request);
    return queue.answer(request, answer, comment, caller.principal(), allowed);
  }

  /** Refuses whoever may do this to no request at all, before they can learn which ones exist. */
  private CallContext callerWhoMight(String name) {
    CallContext caller = callers.capture();
    Action action = caller.action(name, null);
    if (!caller.principal().authenticated()) {
      refuse(caller, action, "Approvals need a caller who has signed in");
    }
    if (!callersConfirm()) {
      requireReach(caller, action);
    }
    return caller;
  }

  private boolean callersConfirm() {
    return engine.policies().toolPolicies().stream().anyMatch(ToolPolicy::asksCaller);
  }

  private void requireReach(CallContext caller, Action action) {
    if (!enforcer.previews().reaches(caller, action)) {
      enforcer.authorize(caller, new Attempt.OfAction(action, false)).orThrow();
    }
  }

  /** Who may only confirm their own calls cannot tell another's id from an unknown one. */
  private ApprovalRequest find(CallContext caller, String action, String id) {
    Optional<ApprovalRequest> found = queue.find(caller.principal().tenantId(), id);
    if (found.filter(request -> isToConfirm(caller, request)).isEmpty()) {
      requireReach(caller, caller.action(action, null));
    }
    return found.orElseThrow(ApprovalNotFoundException::new);
  }

  private boolean permits(CallContext caller, String action, ApprovalRequest request) {
    return impliedGrant(caller, action, request) != null
        || enforcer.previews().permits(caller, caller.action(action, request));
  }

  private Decision require(CallContext caller, String action, ApprovalRequest request) {
    Decision implied = impliedGrant(caller, action, request);
    return implied != null
        ? implied
        : enforcer
            .authorize(caller, new Attempt.OfAction(caller.action(action, request), false))
            .orThrow();
  }

  /**
   * The rule that asks the sender is their grant, where no statement has anything to say. Returns
   * the decision that says so, for its version; null if the statements decide.
   */
  private @Nullable Decision impliedGrant(
      CallContext caller, String action, ApprovalRequest request) {
    if (!isToConfirm(caller, request)) {
      return null;
    }
    Decision decision =
        enforcer.previews().preview(caller, caller.action(action, request)).decision();
    return decision.outcome() == Outcome.DENY && decision.by() == null ? decision : null;
  }

  private void refuse(CallContext caller, Action action, String reason) {
    enforcer.authorize(caller, new Attempt.Denied(action, reason)).orThrow();
  }

  private static boolean isToConfirm(CallContext caller, ApprovalRequest request) {
    return isOwn(caller, request) && request.asks(idOf(caller));
  }

  private static boolean isOwn(CallContext caller, ApprovalRequest request) {
    return request.call().senderId().equals(caller.principal().id());
  }

  private static String idOf(CallContext caller) {
    return Objects.requireNonNull(caller.principal().id());
  }
}
