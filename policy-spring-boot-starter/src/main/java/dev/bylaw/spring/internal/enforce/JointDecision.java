package dev.bylaw.spring.internal.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides calls that stand or fall together: the elements of a list, or the readings of one tool
 * call. The strictest answer counts, and of equally strict ones the first.
 */
record JointDecision(PolicyEngine engine) {

  /** Takes no permit. */
  Judged preview(Caller caller, List<? extends Call> calls) {
    return strictest(previews(caller, calls));
  }

  /**
   * Takes the permits of one call for each statement, or set of rules, that lets some through. So a
   * page of a thousand rows costs what one row does, and a refused page costs nothing.
   */
  Judged decide(Caller caller, List<? extends Call> calls) {
    if (calls.size() == 1 && caller.unknownBecause() == null) {
      return charge(caller, calls.get(0));
    }
    List<Judged> previews = previews(caller, calls);
    Judged strictest = strictest(previews);
    if (strictest.decision().outcome().compareTo(Outcome.REQUIRE_APPROVAL) > 0) {
      return strictest;
    }
    Set<List<?>> charged = new HashSet<>();
    List<Judged> decided = new ArrayList<>();
    for (Judged one : previews) {
      Decision decision = one.decision();
      boolean first = charged.add(Arrays.asList(decision.by(), decision.appliedRules()));
      decided.add(first ? charge(caller, one.call()) : one);
    }
    return strictest(decided);
  }

  private Judged charge(Caller caller, Call call) {
    return new Judged(call, engine.decide(caller.principal(), call));
  }

  private List<Judged> previews(Caller caller, List<? extends Call> calls) {
    String unknown = caller.unknownBecause();
    if (unknown != null) {
      return List.of(new Judged(calls.get(0), Decision.denied(unknown)));
    }
    List<Judged> previews = new ArrayList<>();
    for (Call call : calls) {
      Decision decision = engine.preview(caller.principal(), call);
      previews.add(new Judged(call, decision));
      if (decision.outcome() == Outcome.DENY) {
        break;
      }
    }
    return previews;
  }

  private static Judged strictest(List<Judged> all) {
    Judged strictest = all.get(0);
    for (Judged one : all) {
      if (one.decision().outcome().compareTo(strictest.decision().outcome()) > 0) {
        strictest = one;
      }
    }
    return strictest;
  }
}
