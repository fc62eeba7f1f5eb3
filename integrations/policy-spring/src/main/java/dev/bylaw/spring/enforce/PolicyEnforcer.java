package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
import org.springframework.security.authorization.AuthorizationEventPublisher;
import org.springframework.security.core.Authentication;
import org.springframework.util.function.SingletonSupplier;

/**
 * What every guard goes through: it decides a call, audits the decision, publishes Spring
 * Security's authorization event, and refuses unless in audit mode.
 */
public final class PolicyEnforcer {
  private final PolicyEngine engine;
  private final JointDecision joint;
  private final Settings settings;
  private final DecisionObserver observer;
  private final Auditor auditor;
  private final AuthorizationEventPublisher events;
  private final SingletonSupplier<Optional<ApprovalGate>> gate;

  /**
   * How decisions are enforced.
   *
   * @param auditOnly whether to refuse nothing
   * @param exposeReasons whether a refusal tells the caller its rule and reason
   */
  public record Settings(boolean auditOnly, boolean exposeReasons) {}

  /**
   * Creates an enforcer that looks up the gate on first use, since the gate may need it in turn.
   */
  public PolicyEnforcer(
      PolicyEngine engine,
      Settings settings,
      DecisionObserver observer,
      Auditor auditor,
      AuthorizationEventPublisher events,
      Supplier<Optional<ApprovalGate>> gate) {
    this.engine = engine;
    this.joint = new JointDecision(engine);
    this.settings = settings;
    this.observer = observer;
    this.auditor = auditor;
    this.events = events;
    this.gate = SingletonSupplier.of(gate);
  }

  /** How decisions are enforced. */
  public Settings settings() {
    return settings;
  }

  /**
   * Decides a call, and returns if it may run.
   *
   * @throws PolicyDeniedException if it may not
   */
  public Decision enforce(Caller caller, Call call) {
    return call instanceof ToolCall tool
        ? enforceTool(caller, ToolInvocation.of(tool))
        : enforceNow(caller, call);
  }

  /**
   * Like {@link #enforce}, for a tool whose method goes on to check an action. If that would be
   * refused, it is refused first, so that no approval is asked for or spent on a call that cannot
   * run.
   */
  public Decision enforceTool(Caller caller, ToolInvocation invocation) {
    if (!settings.auditOnly()) {
      Judged action = invocation.nextAction().get();
      if (action != null && !action.decision().permitted()) {
        return settle(caller, action.call(), () -> action);
      }
      if (gate.obtain().isPresent()) {
        // A call that only gets queued takes no permit: it is charged when it is repeated and runs.
        Decision preview = joint.preview(caller, invocation.readings()).decision();
        if (preview.outcome() == Outcome.REQUIRE_APPROVAL) {
          return enforceApproval(caller, invocation, preview);
        }
      }
    }
    return settle(caller, invocation.call(), () -> joint.decide(caller, invocation.readings()));
  }

  /** Like {@link #enforce}, but audit mode does not open it. For the starter's own endpoints. */
  public Decision enforceAlways(Caller caller, Action action) {
    Decision decision = decide(caller, action);
    return require(report(caller, action, action, decision, decision.permitted(), null));
  }

  /** Only decides. The guard then has the result {@linkplain #report reported}, and refuses. */
  public PolicyResult authorize(Caller caller, Call call) {
    Decision decision = decide(caller, call);
    return new PolicyResult(decision, goesOn(decision));
  }

  /**
   * Audits and publishes a result, whoever decided it.
   *
   * @param caller asked for only if somebody listens
   * @param secured the object of the authorization event
   */
  public void report(Supplier<Caller> caller, Call call, Object secured, PolicyResult result) {
    report(caller, call, secured, result, null);
  }

  /**
   * Refuses a call that a guard cannot put to the engine, such as one with unreadable arguments.
   */
  public Decision deny(Caller caller, Call call, String reason) {
    Decision decision = observer.observe(call, () -> Decision.denied(reason));
    return require(report(caller, call, call, decision, goesOn(decision), null));
  }

  /** Like {@link #deny}, but audit mode does not open it. For the starter's own endpoints. */
  public void refuseAlways(Caller caller, Action action, String reason) {
    Decision decision = observer.observe(action, () -> Decision.denied(reason));
    require(report(caller, action, action, decision, false, null));
  }

  /** Tells what the policies say, whatever the mode. Takes no permit and audits nothing. */
  public Decision preview(Caller caller, Call call) {
    return joint.preview(caller, call);
  }

  /** Whether {@link #enforce} would return at once. Takes no permit and audits nothing. */
  public boolean permits(Caller caller, Call call) {
    return settings.auditOnly() || preview(caller, call).permitted();
  }

  /** Tells how far the caller gets with calls of this kind: all the way, in audit mode. */
  public Reach reach(Caller caller, Call call) {
    if (settings.auditOnly()) {
      return Reach.ALWAYS;
    }
    return caller.unknownBecause() != null ? Reach.NEVER : engine.reach(caller.principal(), call);
  }

  /** Returns the exception for a refusal, with a message that the caller may see. */
  public PolicyDeniedException refusal(Decision decision) {
    String message =
        switch (decision.outcome()) {
          case RATE_LIMITED -> "Too many requests";
          case REQUIRE_APPROVAL -> "Approval required";
          case ALLOW, DENY -> "Access denied";
        };
    return new PolicyDeniedException(message + exposedReason(decision), decision);
  }

  /** Returns what to append to a refusal's message: nothing, unless reasons are exposed. */
  public String exposedReason(Decision decision) {
    if (!settings.exposeReasons()) {
      return "";
    }
    return (decision.reason() != null ? ": " + decision.reason() : "")
        + (decision.by() != null ? " (" + decision.by() + ")" : "");
  }

  JointDecision joint() {
    return joint;
  }

  /** Observes one judgement of a call, reports it, and refuses unless the call may go on. */
  Decision settle(Caller caller, Call call, Supplier<Judged> judge) {
    SingletonSupplier<Judged> judged = SingletonSupplier.of(judge);
    Decision decision = observer.observe(call, () -> judged.obtain().decision());
    Call decisive = judged.obtain().call();
    return require(report(caller, decisive, decisive, decision, goesOn(decision), null));
  }

  private Decision enforceNow(Caller caller, Call call) {
    Decision decision = decide(caller, call);
    return require(report(caller, call, call, decision, goesOn(decision), null));
  }

  private Decision enforceApproval(Caller caller, ToolInvocation invocation, Decision preview) {
    ToolCall call = invocation.call();
    SingletonSupplier<Decision> afresh =
        SingletonSupplier.of(() -> decideApproved(caller, invocation));
    String approvalId;
    try {
      approvalId = gate.obtain().orElseThrow().admit(caller, invocation, preview, afresh::obtain);
    } catch (PolicyDeniedException e) {
      String awaited =
          e instanceof ApprovalRequiredException pending ? pending.getApprovalId() : null;
      report(caller, call, call, observer.observe(call, e::getDecision), false, awaited);
      throw Admission.noted(e);
    }
    return require(
        report(caller, call, call, observer.observe(call, afresh::obtain), true, approvalId));
  }

  /** Takes the permits of a call whose approval is at hand, or throws if it is now refused. */
  private Decision decideApproved(Caller caller, ToolInvocation invocation) {
    Judged action = invocation.nextAction().get();
    if (action != null && !action.decision().permitted()) {
      throw refusal(action.decision());
    }
    Decision decision = joint.decide(caller, invocation.readings()).decision();
    if (!decision.permitted() && decision.outcome() != Outcome.REQUIRE_APPROVAL) {
      throw refusal(decision);
    }
    return decision;
  }

  private Decision decide(Caller caller, Call call) {
    return observer.observe(call, () -> joint.decide(caller, call));
  }

  private boolean goesOn(Decision decision) {
    return decision.permitted() || settings.auditOnly();
  }

  private PolicyResult report(
      Caller caller,
      Call call,
      Object secured,
      Decision decision,
      boolean granted,
      @Nullable String approvalId) {
    PolicyResult result = new PolicyResult(decision, granted);
    report(() -> caller, call, secured, result, approvalId);
    return result;
  }

  private void report(
      Supplier<Caller> caller,
      Call call,
      Object secured,
      PolicyResult result,
      @Nullable String approvalId) {
    auditor.decided(caller, call, result, approvalId);
    events.publishAuthorizationEvent(() -> authentication(caller.get()), secured, result);
  }

  private Decision require(PolicyResult result) {
    if (!result.isGranted()) {
      throw Admission.noted(refusal(result.getDecision()));
    }
    return result.getDecision();
  }

  /** Throws when there is none, as the suppliers in Spring Security's own events do. */
  private static Authentication authentication(Caller caller) {
    Authentication authentication = caller.authentication();
    if (authentication == null) {
      throw new AuthenticationCredentialsNotFoundException("The caller has no Authentication");
    }
    return authentication;
  }
}
