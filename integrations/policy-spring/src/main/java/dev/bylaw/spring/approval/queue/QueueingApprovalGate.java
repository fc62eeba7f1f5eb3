package dev.bylaw.spring.approval.queue;

import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.call.UnreadableException;
import dev.bylaw.spring.enforce.ApprovalGate;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.time.Duration;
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
public final class QueueingApprovalGate implements ApprovalGate {
  private static final Log log = LogFactory.getLog(QueueingApprovalGate.class);

  /** A waiting call polls, since the answer may be given on another instance. */
  private static final long POLL_NANOS = Duration.ofMillis(200).toNanos();

  private static final int MAX_LOST_RACES = 100;

  private final ApprovalQueue queue;
  private final Waiters waiters;
  private final PolicyEnforcer enforcer;

  /** Creates the gate. */
  public QueueingApprovalGate(ApprovalQueue queue, Waiters waiters, PolicyEnforcer enforcer) {
    this.queue = queue;
    this.waiters = waiters;
    this.enforcer = enforcer;
  }

  @Override
  public String admit(
      Caller caller, ToolInvocation call, Decision decision, Runnable decideAfresh) {
    try {
      CallIdentity bound = queue.identify(caller.principal(), call.bound(), call.call());
      return admit(caller, bound, decision, decideAfresh);
    } catch (PolicyDeniedException refusal) {
      throw refusal;
    } catch (ApprovalQueue.FullException full) {
      throw refusal("Too many calls are waiting for approval", full.getMessage());
    } catch (UnreadableException unreadable) {
      throw refusal("The call cannot be put up for approval", unreadable.getMessage());
    } catch (RuntimeException failure) {
      log.error("A call that needs approval was refused, because approvals failed", failure);
      throw refusal("Approvals are unavailable", failure.getClass().getName());
    }
  }

  private String admit(
      Caller caller, CallIdentity bound, Decision decision, Runnable decideAfresh) {
    long deadline = System.nanoTime() + waiters.maxWait().toNanos();
    for (int lostRaces = 0; lostRaces < MAX_LOST_RACES; lostRaces++) {
      Optional<ApprovalRequest> open = queue.open(bound, caller.principal(), decision);
      if (open.isEmpty()) {
        continue;
      }
      ApprovalRequest request = open.get();
      if (request.status() == Status.PENDING) {
        request = awaitAnswer(bound, request, deadline, decision);
      }
      if (request.status() == Status.REJECTED) {
        queue.collect(request, caller.principal(), decision);
        throw refusal("Approval was rejected", request.id() + " by " + request.decidedBy());
      }
      if (request.status() == Status.APPROVED) {
        // In this order, a lost race costs a permit. In the other, it would cost the approval.
        decideAfresh.run();
        if (queue.collect(request, caller.principal(), decision)) {
          return request.id();
        }
      }
    }
    throw new IllegalStateException("Lost " + MAX_LOST_RACES + " races for one approval request");
  }

  /** Returns the request once it is no longer pending, or throws when the wait is over. */
  private ApprovalRequest awaitAnswer(
      CallIdentity call, ApprovalRequest pending, long deadline, Decision decision) {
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
        request = queue.find(request.tenantId(), request.id()).orElseThrow();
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
