package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.StepUp;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.principal.Principals;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * Finds out what a denied caller may be told beyond the decision: that another sign-in would do, or
 * that there is no such thing. Within an extension it asks the engine nothing: no caller would hear
 * the answer, and each level of nesting would multiply the questions.
 */
record Replies(PolicyEngine engine) {

  /** The sign-in with which a denied call would be allowed. A hidden call has none. */
  @Nullable StepUp stepUp(CallContext context, Call call, Decision decision) {
    boolean mayHelp =
        decision.outcome() == Outcome.DENY
            && decision.status() == null
            && !(call instanceof ToolCall)
            && context.principal().authenticated()
            && !ExtensionCalls.isWithinOne();
    if (!mayHelp) {
      return null;
    }
    if (context.principal().fullyAuthenticated()) {
      return engine.stepUp(context.principal(), call).orElse(null);
    }
    PolicyPrincipal signedIn = Principals.signedInFully(context.principal());
    return engine.preview(signedIn, call).permitted()
        ? new StepUp(List.of(), List.of(), null)
        : engine.stepUp(signedIn, call).orElse(null);
  }

  /**
   * Makes a denial a 404, unless the caller may know of the resource: an allow holds and only a
   * deny stands in the way, or another sign-in would do. A deny's message is then not for them
   * either.
   */
  Ruling hideUnlessAllowed(CallContext context, Ruling ruling) {
    Decision decision = ruling.decision();
    if (decision.outcome() != Outcome.DENY
        || decision.status() != null
        || (decision.verifyContext() != null && anAllowHolds(context, ruling.call()))
        || stepUp(context, ruling.call(), decision) != null) {
      return ruling;
    }
    return new Ruling(ruling.call(), hidden(decision));
  }

  static Decision hidden(Decision denial) {
    return denial.withReply(null, HttpStatus.NOT_FOUND.value());
  }

  private boolean anAllowHolds(CallContext context, Call call) {
    return !ExtensionCalls.isWithinOne()
        && engine.explain(context.principal(), call).steps().stream()
            .anyMatch(step -> step.matched() && step.effect().equals("allow"));
  }
}
