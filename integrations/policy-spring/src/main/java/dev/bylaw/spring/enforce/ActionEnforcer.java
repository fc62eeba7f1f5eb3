package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Reach;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides a named action on whatever its resource holds. However many elements that is, there is
 * one decision and one audit record: that of the element that was refused, or else of the first.
 */
public final class ActionEnforcer {
  private static final Decision NOTHING_TO_REFUSE =
      new Decision(
          Outcome.ALLOW, null, null, "The result is empty", null, List.of(), List.of(), null, null);

  private final PolicyEnforcer enforcer;
  private final JointDecision joint;

  /** Creates an instance. */
  public ActionEnforcer(PolicyEnforcer enforcer) {
    this.enforcer = enforcer;
    this.joint = enforcer.joint();
  }

  /** Returns if the action may be taken, and otherwise throws {@link PolicyDeniedException}. */
  public Decision enforce(Caller caller, Action action) {
    return enforce(caller, action, false);
  }

  /** The same for an action whose resource is what a method returns. */
  public Decision enforceOnResult(Caller caller, Action action) {
    return enforce(caller, action, true);
  }

  /** Tells what the policies say, whatever the mode. Takes no permit and audits nothing. */
  public Judged preview(Caller caller, Action action) {
    return judge(caller, action, false, calls -> joint.preview(caller, calls));
  }

  private Decision enforce(Caller caller, Action action, boolean result) {
    Object resource = action.resource();
    if (resource == null ? !result : Shape.of(resource.getClass()) == Shape.OBJECT) {
      return enforcer.enforce(caller, action);
    }
    return enforcer.settle(
        caller, action, () -> judge(caller, action, result, calls -> joint.decide(caller, calls)));
  }

  private Judged judge(
      Caller caller, Action action, boolean result, Function<List<Action>, Judged> ask) {
    Contents contents;
    try {
      contents = new Contents(action.resource(), result);
    } catch (RuntimeException e) {
      return new Judged(
          on(action, null), Decision.denied("Could not read the resource: " + e.getMessage()));
    }
    Judged refused = refusedPart(caller, action, contents);
    if (refused != null) {
      return refused;
    }
    if (!contents.resources().isEmpty()) {
      return ask.apply(contents.resources().stream().map(one -> on(action, one)).toList());
    }
    // An empty result is refused only to those whom no content could have got through.
    Judged bare = ask.apply(List.of(on(action, null)));
    return isUndecided(bare.decision())
            && joint.engine().reach(caller.principal(), bare.call()) != Reach.NEVER
        ? new Judged(bare.call(), NOTHING_TO_REFUSE)
        : bare;
  }

  private @Nullable Judged refusedPart(Caller caller, Action action, Contents contents) {
    Decision ofNoKeys = null;
    for (Object part : contents.parts()) {
      Action call = on(action, part);
      Decision decision = joint.preview(caller, call);
      if (decision.outcome() != Outcome.DENY) {
        continue;
      }
      if (part instanceof Map) {
        ofNoKeys = ofNoKeys != null ? ofNoKeys : joint.preview(caller, on(action, Map.of()));
        if (isOwedToItsKeys(decision, ofNoKeys)) {
          return new Judged(call, decision);
        }
      } else if (!isUndecided(decision)) {
        return new Judged(call, decision);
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
