package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.Residual;
import dev.bylaw.query.Layout;
import dev.bylaw.spring.CallContext;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts calls to the engine, after what refuses a call that the engine, as asked, might allow. */
record Evaluator(PolicyEngine engine) {

  private static final Decision NOTHING_TO_REFUSE =
      new Decision(
          Outcome.ALLOW, null, null, "The result is empty", null, List.of(), List.of(), null, null);

  /** Rules on calls that stand or fall together. It takes no permit until it is charged. */
  Ruling evaluate(CallContext context, List<? extends Call> calls) {
    for (Call call : calls) {
      Decision denial = denial(context, call);
      if (denial != null) {
        return new Ruling(call, denial);
      }
    }
    Evaluation evaluation = engine.evaluate(context.principal(), calls);
    return Ruling.strictest(
        calls, evaluation.decisions(), () -> Ruling.strictest(calls, evaluation.charge(), null));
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

  Residual residual(CallContext context, Action action, Layout.Fields resource) {
    Decision denial = denial(context, action);
    return denial != null
        ? Residual.refused(denial)
        : engine.residual(context.principal(), action, resource);
  }

  Reach reach(CallContext context, Call call) {
    return context.unknownBecause() != null ? Reach.NEVER : engine.reach(context.principal(), call);
  }

  /** The decision's own version, or the one in force if no engine has given it one. */
  String versionOf(Decision decision) {
    String version = decision.version();
    return version != null ? version : engine.policies().version();
  }

  @Nullable Decision denial(CallContext context, Call call) {
    String unknown = context.unknownBecause();
    return unknown != null
        ? Decision.denied(unknown)
        : VersionAliases.denial(engine, context.principal(), call);
  }

  /** Whether there is nothing to unwrap, so that the action can go to the engine as it is. */
  static boolean isPlain(Attempt.OfAction attempt) {
    Object resource = attempt.call().resource();
    return resource == null ? !attempt.onResult() : Shape.of(resource.getClass()) == Shape.OBJECT;
  }

  /**
   * Rules on a named action by whatever its resource holds. However many elements that is, there is
   * one ruling: that on the element that was refused, or else on the first.
   */
  Ruling rule(CallContext context, Action action, boolean onResult, boolean charge) {
    Contents contents;
    try {
      contents = new Contents(action.resource(), onResult);
    } catch (RuntimeException e) {
      return new Ruling(
          on(action, null), Decision.denied("Could not read the resource: " + e.getMessage()));
    }
    Ruling refused = refusedPart(context, action, contents);
    if (refused != null) {
      return refused;
    }
    List<Action> calls = contents.resources().stream().map(one -> on(action, one)).toList();
    if (calls.size() > 1) {
      Ruling all = evaluate(context, calls);
      return charge ? all.charge() : all;
    }
    Action only = calls.isEmpty() ? on(action, null) : calls.get(0);
    Decision decision = charge ? decide(context, only) : preview(context, only);
    // An empty result is refused only to those whom no content could have got through.
    boolean passes =
        calls.isEmpty() && isUndecided(decision) && reach(context, only) != Reach.NEVER;
    return new Ruling(only, passes ? NOTHING_TO_REFUSE.withVersion(versionOf(decision)) : decision);
  }

  @Nullable Ruling refusedPart(CallContext context, Action action, Contents contents) {
    Decision ofNoKeys = null;
    for (Object part : contents.parts()) {
      Action call = on(action, part);
      Decision decision = preview(context, call);
      if (decision.outcome() != Outcome.DENY) {
        continue;
      }
      if (part instanceof Map) {
        ofNoKeys = ofNoKeys != null ? ofNoKeys : preview(context, on(action, Map.of()));
        if (isOwedToItsKeys(decision, ofNoKeys)) {
          return new Ruling(call, decision);
        }
      } else if (!isUndecided(decision)) {
        return new Ruling(call, decision);
      }
    }
    return null;
  }

  /**
   * A map has no type that tells a document from a mere field of one, such as its address. So it is
   * refused for what it holds, and not for what it lacks: an empty map has to fare better.
   */
  private static boolean isOwedToItsKeys(Decision denial, Decision ofNoKeys) {
    String deny = denial.by();
    return ofNoKeys.outcome() != Outcome.DENY
        || (deny != null
            && !isUndecided(denial)
            && (isUndecided(ofNoKeys) || !deny.equals(ofNoKeys.by())));
  }

  private static boolean isUndecided(Decision decision) {
    return decision.outcome() == Outcome.DENY && decision.cause() != null;
  }

  private static Action on(Action action, @Nullable Object resource) {
    return new Action(action.name(), resource, action.request());
  }
}
