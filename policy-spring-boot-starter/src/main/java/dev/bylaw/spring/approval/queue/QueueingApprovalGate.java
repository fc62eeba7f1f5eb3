package dev.bylaw.spring.approval.queue;

import dev.bylaw.Decision;
import dev.bylaw.spring.AuditRecord.ApprovalChanged.Step;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.enforce.ApprovalGate;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * The caller's side of approvals. A call finds its open request or queues one, and collects the
 * answer if there is one. Whoever loses a race starts over, so of many threads that repeat an
 * approved call one runs, and the others find or queue one new request.
 */
final class QueueingApprovalGate implements ApprovalGate {
  private static final Log log = LogFactory.getLog(QueueingApprovalGate.class);

  /** A waiting call polls, since the answer may be given on another instance. */
  private static final long POLL_NANOS = Duration.ofMillis(200).toNanos();

  private static final int MAX_LOST_RACES = 100;

  private static final String FULL = "Too many calls are waiting for approval";

  private final ApprovalStore store;
  private final ApprovalProperties settings;
  private final ApprovalSteps steps;
  private final Waiters waiters;
  private final PolicyEnforcer enforcer;

  QueueingApprovalGate(
      ApprovalStore store,
      ApprovalProperties settings,
      ApprovalSteps steps,
      Waiters waiters,
      PolicyEnforcer enforcer) {
    this.store = store;
    this.settings = settings;
    this.steps = steps;
    this.waiters = waiters;
    this.enforcer = enforcer;
  }

  @Override
  public String admit(
      Caller caller, ToolInvocation call, Decision decision, Runnable decideAfresh) {
    try {
      return admit(caller, BoundCall.of(caller.principal(), call), decision, decideAfresh);
    } catch (PolicyDeniedException refusal) {
      throw refusal;
    } catch (CanonicalValue.UnreadableException unreadable) {
      throw refusal("The call cannot be put up for approval", unreadable.getMessage());
    } catch (RuntimeException failure) {
      log.error("A call that needs approval was refused, because approvals failed", failure);
      throw refusal("Approvals are unavailable", failure.getClass().getName());
    }
  }

  private String admit(Caller caller, BoundCall bound, Decision decision, Runnable decideAfresh) {
    long deadline = System.nanoTime() + settings.maxWait().toNanos();
    for (int lostRaces = 0; lostRaces < MAX_LOST_RACES; lostRaces++) {
      Optional<ApprovalRequest> open =
          store.findOpen(bound.digest(), steps.now()).or(() -> queue(caller, bound, decision));
      if (open.isEmpty()) {
        continue;
      }
      ApprovalRequest request = open.get();
      if (request.status() == Status.PENDING) {
        request = awaitAnswer(bound, request, deadline, decision);
      }
      if (request.status() == Status.REJECTED) {
        store.collect(request, steps.now());
        throw refusal("Approval was rejected", request.id() + " by " + request.decidedBy());
      }
      if (request.status() == Status.APPROVED) {
        // In this order, a lost race costs a permit. In the other, it would cost the approval.
        decideAfresh.run();
        if (store.collect(request, steps.now())) {
          steps.taken(Step.USED, caller.principal(), Requests.collected(request));
          return request.id();
        }
      }
    }
    throw new IllegalStateException("Lost " + MAX_LOST_RACES + " races for one approval request");
  }

  private Optional<ApprovalRequest> queue(Caller caller, BoundCall call, Decision decision) {
    Instant now = steps.now();
    ApprovalRequest request =
        Requests.pending(call, decision.reason(), now, now.plus(settings.expireAfter()));
    return switch (store.queue(request, call.digest(), call.sender(), settings.maxPending())) {
      case ADDED -> {
        steps.taken(Step.REQUESTED, caller.principal(), request);
        yield Optional.of(request);
      }
      case RACED -> Optional.empty();
      case SENDER_FULL ->
          throw refusal(
              FULL,
              "the sender has reached policy.approvals.max-pending, or its share of the store");
      case TENANT_FULL -> throw refusal(FULL, "the tenant has used its share of the store");
    };
  }

  /** Returns the request once it is no longer pending, or throws when the wait is over. */
  private ApprovalRequest awaitAnswer(
      BoundCall call, ApprovalRequest pending, long deadline, Decision decision) {
    if (deadline - System.nanoTime() <= 0) {
      throw stillPending(pending, decision, "");
    }
    if (!waiters.enter(call)) {
      throw stillPending(pending, decision, " (too many calls are waiting, so this one did not)");
    }
    try {
      ApprovalRequest request = pending;
      while (request.status() == Status.PENDING) {
        LockSupport.parkNanos(Math.min(POLL_NANOS, deadline - System.nanoTime()));
        if (deadline - System.nanoTime() <= 0
            || Thread.currentThread().isInterrupted()
            || waiters.areDismissed()) {
          throw stillPending(request, decision, "");
        }
        request = store.find(request.tenantId(), request.id(), steps.now()).orElseThrow();
      }
      return request;
    } finally {
      waiters.leave(call);
    }
  }

  private ApprovalRequiredException stillPending(
      ApprovalRequest request, Decision decision, String note) {
    return new ApprovalRequiredException(
        "Approval required" + enforcer.exposedReason(decision) + note, decision, request.id());
  }

  /** The caller is told the summary, which gives away nothing of the policies. */
  private PolicyDeniedException refusal(String summary, @Nullable String detail) {
    Decision decision = Decision.denied(summary + ": " + detail);
    boolean exposed = enforcer.settings().exposeReasons();
    return new PolicyDeniedException(exposed ? summary + ": " + detail : summary, decision);
  }
}
