package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Reach;
import dev.bylaw.spring.CallContext;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a named action on whatever its resource holds. However many elements that is, there is
 * one ruling: that on the element that was refused, or else on the first.
 */
record ResourceEvaluator(Evaluator evaluator) {
  private static final Decision NOTHING_TO_REFUSE =
      new Decision(
          Outcome.ALLOW, null, null, "The result is empty", null, List.of(), List.of(), null, null);

  /** Whether there is nothing to unwrap, so that the action can go to the engine as it is. */
  static boolean isPlain(Attempt.OfAction attempt) {
    Object resource = attempt.call().resource();
    return resource == null ? !attempt.onResult() : Shape.of(resource.getClass()) == Shape.OBJECT;
  }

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
      Evaluator.Evaluated all = evaluator.evaluate(context, calls);
      return (charge ? all.charge() : all).ruling();
    }
    Action only = calls.isEmpty() ? on(action, null) : calls.get(0);
    Decision decision = charge ? evaluator.decide(context, only) : evaluator.preview(context, only);
    // An empty result is refused only to those whom no content could have got through.
    boolean passes =
        calls.isEmpty() && isUndecided(decision) && evaluator.reach(context, only) != Reach.NEVER;
    return new Ruling(
        only, passes ? NOTHING_TO_REFUSE.withVersion(evaluator.versionOf(decision)) : decision);
  }

  private @Nullable Ruling refusedPart(CallContext context, Action action, Contents contents) {
    Decision ofNoKeys = null;
    for (Object part : contents.parts()) {
      Action call = on(action, part);
      Decision decision = evaluator.preview(context, call);
      if (decision.outcome() != Outcome.DENY) {
        continue;
      }
      if (part instanceof Map) {
        ofNoKeys = ofNoKeys != null ? ofNoKeys : evaluator.preview(context, on(action, Map.of()));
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
