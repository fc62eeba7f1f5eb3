package dev.bylaw.internal.engine;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Outcome;
import dev.bylaw.internal.condition.Permits;
import dev.bylaw.internal.conversation.Visit;
import dev.bylaw.internal.tool.ToolPlan;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The evaluation of a tool call under policies that keep conversations. Charging fails if another
 * call has changed what the decision rests on. The call is then evaluated again, and goes on unless
 * it is now refused, or needs an approval that it did not need before.
 */
final class ToolCharges implements Evaluation {

  private static final int MOST_ROUNDS = 1_000;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  /**
   * Those who have lost a race take turns, or a crowd would need rounds by the square of its size.
   * Exactness does not rest on these.
   */
  private static final List<Lock> TURNS =
      Stream.<Lock>generate(ReentrantLock::new).limit(64).toList();

  private final Supplier<Visit> visits;
  private final BiFunction<Permits, Visit, List<Decision>> evaluator;
  private final List<Decision> first;
  private final DeferredCharges.Ledger taken = new DeferredCharges.Ledger(Permits.TAKE);

  private DeferredCharges.Ledger met = new DeferredCharges.Ledger(Permits.PEEK);
  private Visit visit;
  private List<Decision> latest;

  ToolCharges(Supplier<Visit> visits, BiFunction<Permits, Visit, List<Decision>> evaluator) {
    this.visits = visits;
    this.evaluator = evaluator;
    this.visit = visits.get();
    this.first = evaluator.apply(met, visit);
    this.latest = first;
  }

  @Override
  public List<Decision> decisions() {
    return first;
  }

  @Override
  public List<Decision> charge() {
    return charge(false);
  }

  @Override
  public List<Decision> chargeApproved() {
    return charge(true);
  }

  @Override
  public boolean awaitsFinish() {
    return visit.awaitsFinish();
  }

  @Override
  public void finish(boolean succeeded, Supplier<? extends @Nullable Object> result) {
    visit.finish(succeeded, result);
  }

  private List<Decision> charge(boolean approved) {
    try {
      return isSettled(approved) ? latest : inTurn(() -> retry(approved));
    } catch (RuntimeException failure) {
      Decision denial =
          ToolPlan.notKept(failure).withVersion(Objects.requireNonNull(first.getFirst().version()));
      return Collections.nCopies(first.size(), denial);
    }
  }

  private List<Decision> retry(boolean approved) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      // A permit that has been taken, or refused, stays so.
      met = new DeferredCharges.Ledger(Permits.PEEK, new LinkedHashMap<>(taken.answers()));
      visit = visits.get();
      latest = evaluator.apply(met, visit);
      if (isSettled(approved)) {
        return latest;
      }
    }
    throw new IllegalStateException("Lost " + MOST_ROUNDS + " races for one conversation");
  }

  private boolean isSettled(boolean approved) {
    List<ApprovalNeed> asked = first.stream().flatMap(it -> it.approvals().stream()).toList();
    boolean stopped =
        latest.stream()
            .anyMatch(it ->
                it.outcome().compareTo(Outcome.REQUIRE_APPROVAL) > 0
                    || !asked.containsAll(it.approvals()));
    return stopped || visit.enter(approved, () -> taken.takesAllOf(met));
  }

  private List<Decision> inTurn(Supplier<List<Decision>> work) {
    Lock turn = TURNS.get(Math.floorMod(visit.key().hashCode(), TURNS.size()));
    boolean held;
    try {
      held = turn.tryLock(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The call was interrupted", e);
    }
    try {
      return work.get();
    } finally {
      if (held) {
        turn.unlock();
      }
    }
  }
}
