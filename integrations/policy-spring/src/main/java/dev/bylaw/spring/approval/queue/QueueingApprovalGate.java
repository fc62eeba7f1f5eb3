package dev.bylaw.spring.approval.queue;

import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.call.UnreadableException;
import dev.bylaw.spring.enforce.ApprovalGate;
import dev.bylaw.spring.enforce.Blocking;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.Assert;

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

  /** Creates the gate. */
  public QueueingApprovalGate(ApprovalQueue queue, Waiters waiters) {
    this.queue = queue;
    this.waiters = waiters;
  }

  @Override
  public Answer ask(CallContext context, ToolInvocation call, Decision decision) {
    PolicyPrincipal sender = context.principal();
    return orWithheld(() ->
        new Claimant(sender, queue.identify(sender, call.bound(), call.call()), decision).ask());
  }

  private static Answer orWithheld(Supplier<Answer> answer) {
    try {
      return answer.get();
    } catch (ApprovalQueue.FullException full) {
      return new Withheld("Too many calls are waiting for approval", full.getMessage());
    } catch (UnreadableException unreadable) {
      return new Withheld("The call cannot be put up for approval", unreadable.getMessage());
    } catch (RuntimeException failure) {
      log.error("A call that needs approval was refused, because approvals failed", failure);
      return new Withheld("Approvals are unavailable", failure.getClass().getName());
    }
  }

  /** One call, with one deadline over all the races that it loses. */
  private final class Claimant {
    private final PolicyPrincipal sender;
    private final CallIdentity call;
    private final Decision decision;
    private final long deadline = System.nanoTime() + waiters.maxWait().toNanos();
    private int races;
    private boolean waited;

    Claimant(PolicyPrincipal sender, CallIdentity call, Decision decision) {
      this.sender = sender;
      this.call = call;
      this.decision = decision;
    }

    Answer ask() {
      Assert.state(
          races++ < MAX_LOST_RACES, "Lost " + MAX_LOST_RACES + " races for one approval request");
      return queue.open(call, sender, decision).map(this::answerTo).orElseGet(this::ask);
    }

    private Answer answerTo(ApprovalRequest request) {
      return switch (request.status()) {
        case PENDING -> await(request);
        case APPROVED -> new Approved(waited, charged -> orWithheld(() -> spend(request, charged)));
        case REJECTED -> {
          queue.collect(request, sender, decision);
          yield new Withheld("Approval was rejected", request.id() + " by " + request.decidedBy());
        }
        case USED, EXPIRED -> ask();
      };
    }

    private Answer spend(ApprovalRequest approved, Decision charged) {
      return queue.collect(approved, sender, charged) ? new Spent(approved.id()) : ask();
    }

    private Answer await(ApprovalRequest pending) {
      if (nanosLeft() <= 0) {
        return new Queued(pending.id(), "");
      }
      if (!waiters.enter(call)) {
        return new Queued(pending.id(), " (too many calls are waiting, so this one did not)");
      }
      waited = true;
      ApprovalRequest request = pending;
      try {
        while (request.status() == Status.PENDING) {
          LockSupport.parkNanos(Math.min(POLL_NANOS, nanosLeft()));
          if (nanosLeft() <= 0
              || Thread.currentThread().isInterrupted()
              || Blocking.isAbandoned()
              || waiters.areDismissed()) {
            return new Queued(request.id(), "");
          }
          request = queue.find(request.tenantId(), request.id()).orElseThrow();
        }
      } finally {
        waiters.leave(call);
      }
      return answerTo(request);
    }

    private long nanosLeft() {
      return deadline - System.nanoTime();
    }
  }
}
