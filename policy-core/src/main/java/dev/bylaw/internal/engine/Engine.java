package dev.bylaw.internal.engine;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyAnalysis;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Residual;
import dev.bylaw.StepUp;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Environment;
import dev.bylaw.internal.condition.Permits;
import dev.bylaw.internal.query.Query;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.internal.statement.StatementPlan;
import dev.bylaw.internal.tool.Catalog;
import dev.bylaw.internal.tool.ToolPlan;
import dev.bylaw.model.PolicySet;
import dev.bylaw.query.Layout;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The engine: one immutable version of the policies, as two plans. */
public record Engine(
    InstantSource clock,
    boolean ignorePathCase,
    StatementPlan statements,
    ToolPlan tools,
    Catalog catalog,
    PolicySet policies)
    implements PolicyEngine, Environment {

  /** Returns an engine in which these groups replace their tenants' stored policies. */
  public Engine withStored(Map<String, PolicyGroup> changes) {
    return new Engine(
        clock, ignorePathCase, statements.withStored(changes), tools, catalog, policies);
  }

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    return decide(newState(principal, call, Permits.TAKE));
  }

  @Override
  public Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    return new DeferredCharges(permits -> decideEach(principal, calls, permits));
  }

  /** The calls share one budget of work. */
  private List<Decision> decideEach(
      PolicyPrincipal principal, List<? extends Call> calls, Permits permits) {
    List<Decision> decisions = new ArrayList<>(calls.size());
    DecisionState previous = null;
    for (Call call : calls) {
      DecisionState state = newState(principal, call, permits);
      if (previous != null) {
        state.follow(previous);
      }
      decisions.add(decide(state));
      previous = state;
    }
    return List.copyOf(decisions);
  }

  DecisionState newState(PolicyPrincipal principal, Call call, Permits permits) {
    return new DecisionState(principal, call, this, permits, ignorePathCase);
  }

  @Override
  public Decision decide(DecisionState state) {
    return state.call() instanceof ToolCall tool
        ? tools.decide(state, tool)
        : statements.decide(state);
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return decide(newState(principal, call, Permits.PEEK));
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    DecisionState state = newState(principal, call, Permits.PEEK);
    List<Explanation.Step> steps =
        call instanceof ToolCall tool ? tools.explain(state, tool) : statements.explain(state);
    // With a listener more is evaluated, so the budget may run out where a decision's would not.
    return new Explanation(preview(principal, call), steps);
  }

  @Override
  public Reach reach(PolicyPrincipal principal, Call call) {
    return new Analysis(this).reach(principal, call);
  }

  @Override
  public Optional<StepUp> stepUp(PolicyPrincipal principal, Call call) {
    return StepUpSearch.find(this, principal, call);
  }

  @Override
  public Residual residual(PolicyPrincipal principal, Action action, Layout.Fields resource) {
    Action open = new Action(action.name(), null, action.request());
    return Query.residual(
        statements, newState(principal, open, new DeferredCharges.Ledger(Permits.TAKE)), resource);
  }

  public PolicyAnalysis analysis() {
    return new Analysis(this);
  }

  @Override
  public String commandArgument(String toolName) {
    return catalog.commandArgument(toolName);
  }
}
