package dev.bylaw.spring.approval.queue;

import dev.bylaw.ApprovalNeed;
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
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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
    // Another engine may ask for approval without naming a need.
    List<ApprovalNeed> needs =
        decision.approvals().isEmpty() && !decision.permitted()
            ? List.of(ApprovalNeed.usual(decision.rule(), Objects.toString(decision.reason(), "")))
            : decision.approvals();
    return orWithheld(() -> {
      CallIdentity identity = queue.identify(sender, call.bound(), call.call());
      Asking asking =
          new Asking(identity, call.call().conversationId(), needs, call.pause().sent().get());
      return new Claimant(sender, asking, call.pause(), decision).ask();
    });
  }

  @Override
  public Optional<ApprovalRequest> findOwn(CallContext context, String id) {
    return queue
        .find(context.principal().tenantId(), id)
        .filter(request -> request.call().senderId().equals(context.principal().id()))
        .filter(request ->
            Objects.equals(request.call().conversationId(), context.scope().conversation()));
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
    private final Asking asking;
    private final CallIdentity call;
    private final ToolInvocation.Pause pause;
    private final Decision decision;
    private final long deadline = System.nanoTime() + waiters.maxWait().toNanos();
    private int races;
    private boolean waited;

    Claimant(PolicyPrincipal sender, Asking asking, ToolInvocation.Pause pause, Decision decision) {
      this.sender = sender;
      this.asking = asking;
      this.call = asking.call();
      this.pause = pause;
      this.decision = decision;
    }

    Answer ask() {
      Assert.state(
          races++ < MAX_LOST_RACES, "Lost " + MAX_LOST_RACES + " races for one approval request");
      String resumes = pause.resumes();
      return resumes == null
          ? open(asking)
          : resume(queue.find(call.tenantId(), resumes).orElseThrow());
    }

    private Answer open(Asking wanted) {
      return queue.open(wanted, sender, decision).map(this::answerTo).orElseGet(this::ask);
    }

    /** A repeat of a call that is done with is a new call, but resuming it is not. */
    private Answer resume(ApprovalRequest paused) {
      return switch (paused.status()) {
        case USED -> new Withheld("This call has already run", paused.id());
        case EXPIRED -> new Withheld("The request for approval has expired", paused.id());
        case REJECTED -> answerTo(paused);
        case PENDING, APPROVED ->
            open(asking.isCoveredBy(paused) ? asking.withNeeds(paused.needs()) : asking);
      };
    }

    private Answer answerTo(ApprovalRequest request) {
      return switch (request.status()) {
        case PENDING -> await(request);
        case APPROVED -> new Approved(waited, charged -> orWithheld(() -> spend(request, charged)));
        case REJECTED -> {
          queue.collect(request, sender, decision);
          yield new Withheld(
              "Approval was rejected", request.id() + " by " + request.decidedBy(), request);
        }
        case USED, EXPIRED -> ask();
      };
    }

    private Answer spend(ApprovalRequest approved, Decision charged) {
      return queue.collect(approved, sender, charged) ? new Spent(approved.id()) : ask();
    }

    private Answer await(ApprovalRequest pending) {
      if (nanosLeft() <= 0 || (pause.asksCaller() && pending.awaits(pending.call().senderId()))) {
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
