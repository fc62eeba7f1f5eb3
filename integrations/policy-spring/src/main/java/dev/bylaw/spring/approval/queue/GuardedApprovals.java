package dev.bylaw.spring.approval.queue;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Reach;
import dev.bylaw.spring.AuditRecord.ApprovalChanged.Step;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The approver's side of approvals. Every look-up is by the caller's own tenant. */
final class GuardedApprovals implements Approvals {
  private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

  private final ApprovalStore store;
  private final Duration expireAfter;
  private final ApprovalSteps steps;
  private final PolicyEngine engine;
  private final PolicyEnforcer enforcer;
  private final Callers callers;

  GuardedApprovals(
      ApprovalStore store,
      Duration expireAfter,
      ApprovalSteps steps,
      PolicyEngine engine,
      PolicyEnforcer enforcer,
      Callers callers) {
    this.store = store;
    this.expireAfter = expireAfter;
    this.steps = steps;
    this.engine = engine;
    this.enforcer = enforcer;
    this.callers = callers;
  }

  /** Pages count only what the caller may read, so their edges tell nothing of the rest. */
  @Override
  public Page list(Status status, int page, int size) {
    Caller caller = callerWhoMight(READ);
    Assert.isTrue(page >= 0, "page must not be negative");
    Assert.isTrue(size > 0 && size <= MAX_PAGE_SIZE, "size must be from 1 to " + MAX_PAGE_SIZE);
    Pager pager = new Pager(page, size);
    try (Stream<ApprovalRequest> all =
        store.list(caller.principal().tenantId(), status, steps.now())) {
      boolean hasNext =
          all.filter(request -> isOfTenant(caller, request) && permits(caller, READ, request))
              .anyMatch(request -> !pager.offer(request));
      return pager.toPage(hasNext);
    }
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
        && isOfTenant(caller, request)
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
    enforcer.enforceAlways(caller, action);
    Assert.isTrue(
        comment == null || (comment.length() <= MAX_COMMENT_LENGTH && comment.indexOf(0) < 0),
        "A comment holds at most " + MAX_COMMENT_LENGTH + " characters, and no NUL");
    Instant now = steps.now();
    String by = Objects.requireNonNull(caller.principal().id());
    ApprovalRequest answered =
        Requests.answered(request, answer, by, comment, now, now.plus(expireAfter));
    if (!store.answer(answered, now)) {
      throw new ApprovalNotPendingException(find(caller, id).status());
    }
    Step step = answer == Status.APPROVED ? Step.APPROVED : Step.REJECTED;
    steps.taken(step, caller.principal(), answered);
    return answered;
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
    if (!ID.matcher(id).matches()) {
      throw new ApprovalNotFoundException();
    }
    return store
        .find(caller.principal().tenantId(), id, steps.now())
        .filter(request -> isOfTenant(caller, request))
        .orElseThrow(ApprovalNotFoundException::new);
  }

  private boolean permits(Caller caller, String action, ApprovalRequest request) {
    return enforcer.preview(caller, callers.action(action, request)).permitted();
  }

  /** Asked of what a store returns too, since a database may take two ids for one. */
  private static boolean isOfTenant(Caller caller, ApprovalRequest request) {
    return request.tenantId().equals(caller.principal().tenantId());
  }

  private static boolean isOwn(Caller caller, ApprovalRequest request) {
    return request.call().senderId().equals(caller.principal().id());
  }
}
