package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import java.util.List;

/** The questions that take no permit and audit nothing: which buttons, links and tools to show. */
public final class Previews {
  private final Evaluator evaluator;
  private final Replies replies;
  private final EnforcementMode mode;

  Previews(Evaluator evaluator, Replies replies, EnforcementMode mode) {
    this.replies = replies;
    this.evaluator = evaluator;
    this.mode = mode;
  }

  /** Tells what the policies say, whatever the mode. */
  public Ruling preview(CallContext context, Action action) {
    return evaluator.rule(context, action, false, false);
  }

  /** The same for an action that may have to answer 404. */
  public Ruling preview(CallContext context, Action action, boolean notFound) {
    Ruling ruling = preview(context, action);
    return notFound ? replies.hideUnlessAllowed(context, ruling) : ruling;
  }

  /** The same for a call that cannot be put to the engine. */
  public Ruling preview(Attempt.Denied attempt) {
    return new Ruling(attempt.call(), attempt.decision());
  }

  /** The same for the readings of a request. */
  public Ruling preview(CallContext context, List<Request> readings) {
    return evaluator.evaluate(context, readings);
  }

  /** Meets every condition that deciding the action would, for {@link Blocking}. */
  public void rehearse(CallContext context, Action action, boolean notFound) {
    Ruling ruling = preview(context, action, notFound);
    replies.stepUp(context, ruling.call(), ruling.decision());
  }

  /** The same for the readings of a request. */
  public void rehearse(CallContext context, List<Request> readings) {
    replies.stepUp(context, readings.getFirst(), preview(context, readings).decision());
  }

  /** Whether the action would be granted. */
  public boolean permits(CallContext context, Action action) {
    return mode.auditOnly() || preview(context, action).decision().permitted();
  }

  /** Whether some call of this kind could be granted. */
  public boolean reaches(CallContext context, Call call) {
    return mode.auditOnly() || evaluator.reach(context, call) != Reach.NEVER;
  }
}
