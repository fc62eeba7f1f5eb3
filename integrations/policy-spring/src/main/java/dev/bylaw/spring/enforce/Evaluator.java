package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts calls to the engine, after what refuses a call that the engine, as asked, might allow. */
record Evaluator(PolicyEngine engine) {

  /** A ruling on calls that stand or fall together, and what takes their permits, once. */
  record Evaluated(Ruling ruling, @Nullable Supplier<Ruling> unpaid) {
    Decision decision() {
      return ruling.decision();
    }

    Evaluated charge() {
      return unpaid != null ? new Evaluated(unpaid.get(), null) : this;
    }
  }

  /** Takes no permit until it is charged. */
  Evaluated evaluate(CallContext context, List<? extends Call> calls) {
    for (Call call : calls) {
      Decision denial = denial(context, call);
      if (denial != null) {
        return new Evaluated(new Ruling(call, denial), null);
      }
    }
    Evaluation evaluation = engine.evaluate(context.principal(), calls);
    return new Evaluated(
        Ruling.strictest(calls, evaluation.decisions()),
        () -> Ruling.strictest(calls, evaluation.charge()));
  }

  /** Evaluates and charges in one step, which saves a shared limiter a round trip. */
  Decision decide(CallContext context, Call call) {
    Decision denial = denial(context, call);
    return denial != null ? denial : engine.decide(context.principal(), call);
  }

  /** Charges only the first reading, so that no spelling gets a limiter's bucket of its own. */
  Decision decide(CallContext context, List<Request> readings) {
    for (int i = 1; i < readings.size(); i++) {
      Decision other = preview(context, readings.get(i));
      if (!other.permitted()) {
        return other;
      }
    }
    return decide(context, readings.get(0));
  }

  Decision preview(CallContext context, Call call) {
    Decision denial = denial(context, call);
    return denial != null ? denial : engine.preview(context.principal(), call);
  }

  Reach reach(CallContext context, Call call) {
    return context.unknownBecause() != null ? Reach.NEVER : engine.reach(context.principal(), call);
  }

  /** The decision's own version, or the one in force if no engine has given it one. */
  String versionOf(Decision decision) {
    String version = decision.version();
    return version != null ? version : engine.policies().version();
  }

  private @Nullable Decision denial(CallContext context, Call call) {
    String unknown = context.unknownBecause();
    return unknown != null
        ? Decision.denied(unknown)
        : VersionAliases.denial(engine, context.principal(), call);
  }
}
