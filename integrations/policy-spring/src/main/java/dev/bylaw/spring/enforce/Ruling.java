package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import java.util.List;

/** A decision, with the one of several resources or readings that it is about. */
public record Ruling(Call call, Decision decision) {

  /** Of calls that stand or fall together, the strictest counts; of equal ones, the first. */
  static Ruling strictest(List<? extends Call> calls, List<Decision> decisions) {
    int strictest = 0;
    for (int i = 1; i < decisions.size(); i++) {
      if (decisions.get(i).outcome().compareTo(decisions.get(strictest).outcome()) > 0) {
        strictest = i;
      }
    }
    return new Ruling(calls.get(strictest), decisions.get(strictest));
  }
}
