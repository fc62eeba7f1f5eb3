package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.Residual;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import dev.bylaw.query.UntranslatableException;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.approval.ApprovalRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * What every guard goes through, once {@link Callers} has identified the caller. An attempt is
 * evaluated, approved if it needs to be, charged if it is to run, and audited. The guard answers.
 */
public final class PolicyEnforcer {
  private final Evaluator evaluator;
  private final Replies replies;
  private final EnforcementMode mode;
  private final DecisionObserver observer;
  private final Auditor auditor;
  private final Supplier<@Nullable ApprovalGate> gate;

  /** Creates an enforcer that looks up the gate late, since the gate may need a guarded bean. */
  public PolicyEnforcer(
      PolicyEngine engine,
      EnforcementMode mode,
      DecisionObserver observer,
      Auditor auditor,
      Supplier<@Nullable ApprovalGate> gate) {
    this.evaluator = new Evaluator(engine);
    this.replies = new Replies(engine);
    this.mode = mode;
    this.observer = observer;
    this.auditor = auditor;
    this.gate = gate;
  }

  /** Decides an attempt and audits it. A refusal is returned, never thrown. */
  public Verdict authorize(CallContext context, Attempt attempt) {
    Call call = attempt.call();
    if (attempt instanceof Attempt.OfRequest request) {
      Decision decision = decide(context, request.readings());
      Verdict verdict = verdict(context, request.readings().get(0), decision, mode.lets(decision));
      return audit(context, call, request.secured(), verdict);
    }
    if (attempt instanceof Attempt.OfAction action) {
      return authorizeAction(context, action);
    }
    if (attempt instanceof ToolInvocation tool) {
      return authorizeTool(context, tool);
    }
    if (attempt instanceof Attempt.Denied denied) {
      Decision decision = stamp(observer.observe(call, denied::decision));
      return audit(
          context,
          call,
          call,
          mode.lets(decision) ? new Verdict.Granted(decision, null) : mode.refusal(decision, call));
    }
    Attempt.Managed managed = (Attempt.Managed) attempt;
    PolicyResult result = managed.result();
    return audit(
        context,
        call,
        managed.secured(),
        verdict(context, call, result.getDecision(), result.isGranted()));
  }

  /** Evaluates and charges a request for an {@code AuthorizationManager}, which only decides. */
  public Decision decide(CallContext context, List<Request> readings) {
    return stamp(observer.observe(readings.get(0), () -> evaluator.decide(context, readings)));
  }

  /**
   * Evaluates an action for a query, charges it and audits it, once. A caller who may see nothing
   * gets a filter that nothing passes, and in audit mode everybody gets one that everything does.
   *
   * @throws dev.bylaw.spring.PolicyDeniedException if the caller is unknown, or past a rate limit
   * @throws UntranslatableException if a statement says what no query can
   */
  public Residual residual(CallContext context, String action, Layout.Fields resource) {
    Action call = context.action(action, null);
    Residual residual;
    UntranslatableException failure = null;
    try {
      SingletonSupplier<Residual> once =
          SingletonSupplier.of(() -> evaluator.residual(context, call, resource));
      observer.observe(call, () -> once.obtain().decision());
      residual = once.obtain();
    } catch (UntranslatableException e) {
      failure = e;
      residual = Residual.refused(Decision.denied(String.valueOf(e.getMessage())));
    }
    Decision decision = stamp(residual.decision());
    Verdict verdict =
        mode.lets(decision) ? new Verdict.Granted(decision, null) : mode.refusal(decision, call);
    auditor.decided(context, call, call, verdict);
    if (mode.auditOnly()) {
      return new Residual(Filter.ALL, decision, residual.recheck());
    }
    if (failure != null) {
      throw failure;
    }
    if (context.unknownBecause() != null || decision.outcome() == Outcome.RATE_LIMITED) {
      verdict.orThrow();
    }
    return residual;
  }

  /**
   * Returns a new list of the items that the action is allowed on; in audit mode, of all. It
   * charges and audits once.
   *
   * @throws dev.bylaw.spring.PolicyDeniedException if the caller is unknown, or past a rate limit
   */
  public <T extends @Nullable Object> List<T> sift(
      CallContext context, String action, List<T> items) {
    Sieve<T> sieve = new Sieve<>(evaluator, context, action, items);
    Ruling ruling = observe(context.action(action, null), () -> sieve.rule(mode.auditOnly()));
    if (mode.auditOnly() || !sieve.isMerelyEmpty(ruling)) {
      conclude(context, ruling).orThrow();
    } else {
      // An empty list is an answer, so the code around it is not told of a refusal.
      Call call = ruling.call();
      auditor.decided(context, call, call, mode.refusal(stamp(ruling.decision()), call));
    }
    return mode.auditOnly() ? new ArrayList<>(items) : sieve.kept();
  }

  /** Returns a request for approval of the caller's own, in their conversation. */
  public Optional<ApprovalRequest> findOwnRequest(CallContext context, String id) {
    return Optional.ofNullable(gate.get()).flatMap(approvals -> approvals.findOwn(context, id));
  }

  /** The questions that have no effect. */
  public Previews previews() {
    return new Previews(evaluator, replies, mode);
  }

  /** How decisions are enforced. */
  public EnforcementMode mode() {
    return mode;
  }

  /** Returns an enforcer that audit mode does not open, for Bylaw's own endpoints. */
  public PolicyEnforcer strict() {
    EnforcementMode strict = new EnforcementMode(false, mode.exposeReasons());
    return new PolicyEnforcer(evaluator.engine(), strict, observer, auditor, gate);
  }

  private Verdict authorizeAction(CallContext context, Attempt.OfAction attempt) {
    Action action = attempt.call();
    if (Evaluator.isPlain(attempt) && !attempt.notFound()) {
      return conclude(context, action, () -> evaluator.decide(context, action));
    }

    Ruling ruling =
        observe(action, () -> evaluator.rule(context, action, attempt.onResult(), true));
    return conclude(
        context, attempt.notFound() ? replies.hideUnlessAllowed(context, ruling) : ruling);
  }

  private Verdict authorizeTool(CallContext context, ToolInvocation tool) {
    // First, so that no approval is asked for, and no permit taken, for a call that cannot run.
    Ruling action = mode.auditOnly() ? null : tool.refusedAction();
    if (action != null) {
      return conclude(context, action.call(), action::decision);
    }
    ToolFlow flow = new ToolFlow(evaluator, mode, context, tool);
    observer.observe(tool.call(), flow::decide);
    ApprovalGate approvals = flow.needsApproval() ? gate.get() : null;
    return approvals != null
        ? audit(context, tool.call(), tool.call(), flow.approve(approvals))
        : audit(context, flow.call(), flow.call(), flow.conclude());
  }

  private Verdict conclude(CallContext context, Call call, Supplier<Decision> decide) {
    return audit(context, call, call, verdict(context, call, observer.observe(call, decide)));
  }

  private Verdict conclude(CallContext context, Ruling ruling) {
    return audit(
        context, ruling.call(), ruling.call(), verdict(context, ruling.call(), ruling.decision()));
  }

  private Ruling observe(Call call, Supplier<Ruling> rule) {
    SingletonSupplier<Ruling> once = SingletonSupplier.of(rule);
    observer.observe(call, () -> once.obtain().decision());
    return once.obtain();
  }

  private Verdict verdict(CallContext context, Call call, Decision decision) {
    return verdict(context, call, decision, mode.lets(decision));
  }

  private Verdict verdict(CallContext context, Call call, Decision decision, boolean runs) {
    return runs
        ? new Verdict.Granted(stamp(decision), null)
        : new Verdict.Refused(
            stamp(decision), mode.message(decision), call, replies.stepUp(context, call, decision));
  }

  private Decision stamp(Decision decision) {
    return decision.version() != null
        ? decision
        : decision.withVersion(evaluator.versionOf(decision));
  }

  private Verdict audit(CallContext context, Call call, Object secured, Verdict verdict) {
    auditor.decided(context, call, secured, verdict);
    CallContext.Grant grant = context.grant();
    if (grant != null && verdict instanceof Verdict.Refusal refusal) {
      grant.refusedWithin(refusal::toException);
    }
    return verdict;
  }
}
