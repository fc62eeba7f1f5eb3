package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.spring.PolicyResult;
import java.util.List;

/** What a guard puts to the {@link PolicyEnforcer}. */
public sealed interface Attempt
    permits Attempt.OfRequest, Attempt.OfAction, ToolInvocation, Attempt.Denied, Attempt.Managed {

  /** The call, as it is observed and, unless a part of it decides, audited. */
  Call call();

  /**
   * An HTTP request.
   *
   * @param secured the object of the authorization event
   * @param readings the ways to read it, which must all be allowed; only the first is charged
   */
  record OfRequest(Request call, Object secured, List<Request> readings) implements Attempt {}

  /**
   * A named action on whatever its resource holds.
   *
   * @param onResult whether the resource is what a method returns, which alone may hold nothing
   * @param notFound whether to answer 404 if nothing allows it
   */
  record OfAction(Action call, boolean onResult, boolean notFound) implements Attempt {

    /** Creates an attempt whose refusal is hidden only if a deny says so. */
    public OfAction(Action call, boolean onResult) {
      this(call, onResult, false);
    }
  }

  /** A call that the guard cannot put to the engine, such as one with unreadable arguments. */
  record Denied(Call call, String reason, boolean notFound) implements Attempt {

    Decision decision() {
      return notFound ? Replies.hidden(Decision.denied(reason)) : Decision.denied(reason);
    }

    /** Creates an attempt whose refusal is not hidden. */
    public Denied(Call call, String reason) {
      this(call, reason, false);
    }
  }

  /** An HTTP request that an application's own manager has decided. It holds in audit mode too. */
  record Managed(Request call, Object secured, PolicyResult result) implements Attempt {}
}
