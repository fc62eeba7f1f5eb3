package dev.bylaw;

import java.util.List;

/**
 * What the policies make of calls that stand or fall together, before anything is charged. It
 * belongs to one thread at a time.
 */
public interface Evaluation {

  /** A decision for each call, by what the rate limiters held when they were read. */
  List<Decision> decisions();

  /**
   * Takes one permit from each bucket that the calls met, and returns the final decisions. They
   * differ only if a bucket has run out meanwhile. Call it once, when the calls are about to run.
   * It takes nothing if they are {@linkplain #refused refused}.
   */
  List<Decision> charge();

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
