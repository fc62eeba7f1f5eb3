package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A decision, with the one of several resources or readings that it is about.
 *
 * @param unpaid takes the permits that the evaluation named; null if there are none left to take
 */
public record Ruling(Call call, Decision decision, @Nullable Supplier<Ruling> unpaid) {

  /** Creates a ruling with nothing to charge. */
  public Ruling(Call call, Decision decision) {
    this(call, decision, null);
  }

  /** Takes the permits, and returns the final ruling. */
  Ruling charge() {
    return unpaid != null ? unpaid.get() : this;
  }

  /** Of calls that stand or fall together, the strictest counts; of equal ones, the first. */
  static Ruling strictest(
      List<? extends Call> calls, List<Decision> decisions, @Nullable Supplier<Ruling> unpaid) {
    int strictest = 0;
    for (int i = 1; i < decisions.size(); i++) {
      if (decisions.get(i).outcome().compareTo(decisions.get(strictest).outcome()) > 0) {
        strictest = i;
      }
    }
    return new Ruling(calls.get(strictest), decisions.get(strictest), unpaid);
  }
}
