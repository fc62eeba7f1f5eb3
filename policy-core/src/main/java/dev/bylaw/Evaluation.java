package dev.bylaw;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the policies make of calls that stand or fall together, before anything is charged. It
 * belongs to one thread at a time.
 */
public interface Evaluation {

  /** A decision for each call, by what the rate limiters held when they were read. */
  List<Decision> decisions();

  /**
   * Takes one permit from each bucket that the calls met, charges a tool call's limits and adds it
   * to its conversation's history. Call it once, when the calls are about to run. It returns the
   * final decisions, which differ only if another call has come in between.
   *
   * <p>Nothing is charged if those are {@linkplain #refused refused}, or have {@linkplain
   * Decision#approvals needs} that {@link #decisions} did not have. The calls must then not run.
   */
  List<Decision> charge();

  /** Like {@link #charge}, for a tool call whose needs people have met. Rules may remember that. */
  default List<Decision> chargeApproved() {
    return charge();
  }

  /** Whether a history has taken in the call, and waits to hear how it ends. */
  default boolean awaitsFinish() {
    return false;
  }

  /**
   * Tells the history how a tool call that was charged has ended. It never throws.
   *
   * @param result is asked only if a policy reads results
   */
  default void finish(boolean succeeded, Supplier<? extends @Nullable Object> result) {}

  /** Whether one of the calls is denied or past a rate limit, so that no approval could help. */
  default boolean refused() {
    for (Decision decision : decisions()) {
      if (decision.outcome().compareTo(Outcome.REQUIRE_APPROVAL) > 0) {
        return true;
      }
    }
    return false;
  }
}
