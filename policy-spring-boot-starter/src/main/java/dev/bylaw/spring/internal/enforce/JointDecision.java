package dev.bylaw.spring.internal.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import java.util.List;
import java.util.function.Supplier;

/**
 * Decides calls that stand or fall together: the elements of a list, or the readings of one tool
 * call. The strictest answer counts, and of equally strict ones the first.
 */
record JointDecision(PolicyEngine engine) {

  /** Takes no permit. */
  Judged preview(Caller caller, List<? extends Call> calls) {
    return strictest(
        caller,
        calls,
        () -> calls.stream().map(call -> engine.preview(caller.principal(), call)).toList());
  }

  Judged decide(Caller caller, List<? extends Call> calls) {
    return strictest(
        caller,
        calls,
        () ->
            calls.size() == 1
                ? List.of(engine.decide(caller.principal(), calls.get(0)))
                : engine.decideTogether(caller.principal(), calls));
  }

  private static Judged strictest(
      Caller caller, List<? extends Call> calls, Supplier<List<Decision>> ask) {
    String unknown = caller.unknownBecause();
    List<Decision> decisions = unknown != null ? List.of(Decision.denied(unknown)) : ask.get();
    int strictest = 0;
    for (int i = 1; i < decisions.size(); i++) {
      if (decisions.get(i).outcome().compareTo(decisions.get(strictest).outcome()) > 0) {
        strictest = i;
      }
    }
    return new Judged(calls.get(strictest), decisions.get(strictest));
  }
}
