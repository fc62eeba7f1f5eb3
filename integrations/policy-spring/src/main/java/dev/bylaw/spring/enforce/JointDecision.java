package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts calls to the engine: one, or several that stand or fall together, such as the elements of a
 * list or the readings of a tool call. The strictest answer counts, and of equally strict ones the
 * first.
 */
record JointDecision(PolicyEngine engine) {

  /** Takes no permit. */
  Decision preview(Caller caller, Call call) {
    Decision denial = denial(caller, call);
    return denial != null ? denial : engine.preview(caller.principal(), call);
  }

  /** Takes no permit. */
  Judged preview(Caller caller, List<? extends Call> calls) {
    return strictest(calls, calls.stream().map(call -> preview(caller, call)).toList());
  }

  Decision decide(Caller caller, Call call) {
    Decision denial = denial(caller, call);
    return denial != null ? denial : engine.decide(caller.principal(), call);
  }

  Judged decide(Caller caller, List<? extends Call> calls) {
    if (calls.size() == 1) {
      return new Judged(calls.get(0), decide(caller, calls.get(0)));
    }
    for (Call call : calls) {
      Decision denial = denial(caller, call);
      if (denial != null) {
        return new Judged(call, denial);
      }
    }
    return strictest(calls, engine.decideTogether(caller.principal(), calls));
  }

  /** What refuses a call that the engine, asked about it as it stands, might allow. */
  private @Nullable Decision denial(Caller caller, Call call) {
    String unknown = caller.unknownBecause();
    return unknown != null
        ? Decision.denied(unknown)
        : VersionAliases.denial(engine, caller.principal(), call);
  }

  private static Judged strictest(List<? extends Call> calls, List<Decision> decisions) {
    int strictest = 0;
    for (int i = 1; i < decisions.size(); i++) {
      if (decisions.get(i).outcome().compareTo(decisions.get(strictest).outcome()) > 0) {
        strictest = i;
      }
    }
    return new Judged(calls.get(strictest), decisions.get(strictest));
  }
}
