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
import dev.bylaw.internal.conversation.Conversations;
import dev.bylaw.internal.conversation.Visit;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The engine: one immutable version of the policies, as two plans. */
public record Engine(
    InstantSource clock,
    boolean ignorePathCase,
    StatementPlan statements,
    ToolPlan tools,
    Catalog catalog,
    Conversations conversations,
    PolicySet policies)
    implements PolicyEngine, Environment {

  /** Returns an engine in which these groups replace their tenants' stored policies. */
  public Engine withStored(Map<String, PolicyGroup> changes) {
    return new Engine(
        clock,
        ignorePathCase,
        statements.withStored(changes),
        tools,
        catalog,
        conversations,
        policies);
  }

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    if (!(call instanceof ToolCall) || !tools.charges()) {
      return decide(newState(principal, call, Permits.TAKE));
    }
    Evaluation evaluation = evaluate(principal, List.of(call));
    Decision decision = evaluation.decisions().getFirst();
    return decision.permitted() || !tools.keepsConversations()
        ? evaluation.charge().getFirst()
        : decision;
  }

  @Override
  public Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    ToolCall tool = tools.keepsConversations() ? firstTool(calls) : null;
    return tool == null
        ? new DeferredCharges(permits -> decideEach(principal, calls, permits, null))
        : new ToolCharges(
            () -> visit(principal, tool),
            (permits, visit) -> decideEach(principal, calls, permits, visit));
  }

  private static @Nullable ToolCall firstTool(List<? extends Call> calls) {
    for (Call call : calls) {
      if (call instanceof ToolCall tool) {
        return tool;
      }
    }
    return null;
  }

  private Visit visit(PolicyPrincipal principal, ToolCall call) {
    return new Visit(
        conversations,
        tools.keeping(),
        catalog.traits()::labelsOf,
        principal.tenantId(),
        call,
        clock.instant());
  }

  private @Nullable Visit visitIfKept(PolicyPrincipal principal, Call call) {
    return call instanceof ToolCall tool && tools.keepsConversations()
        ? visit(principal, tool)
        : null;
  }

  /** The calls share one budget of work. */
  private List<Decision> decideEach(
      PolicyPrincipal principal,
      List<? extends Call> calls,
      Permits permits,
      @Nullable Visit visit) {
    List<Decision> decisions = new ArrayList<>(calls.size());
    DecisionState previous = null;
    for (Call call : calls) {
      DecisionState state = newState(principal, call, permits);
      if (previous != null) {
        state.follow(previous);
      }
      decisions.add(decide(state, visit));
      previous = state;
    }
    return List.copyOf(decisions);
  }

  DecisionState newState(PolicyPrincipal principal, Call call, Permits permits) {
    return new DecisionState(principal, call, this, permits, ignorePathCase);
  }

  @Override
  public Decision decide(DecisionState state) {
    return decide(state, null);
  }

  private Decision decide(DecisionState state, @Nullable Visit visit) {
    return state.call() instanceof ToolCall tool
        ? tools.decide(state, tool, visit)
        : statements.decide(state);
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return decide(newState(principal, call, Permits.PEEK), visitIfKept(principal, call));
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    DecisionState state = newState(principal, call, Permits.PEEK);
    List<Explanation.Step> steps =
        call instanceof ToolCall tool
            ? tools.explain(state, tool, visitIfKept(principal, call))
            : statements.explain(state);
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
    Permits once = new DeferredCharges.Ledger(Permits.TAKE);
    return Query.residual(
        statements,
        newState(principal, open, once),
        resource,
        found -> decide(newState(principal, new Action(open.name(), found, open.request()), once)));
  }

  public PolicyAnalysis analysis() {
    return new Analysis(this);
  }

  @Override
  public String commandArgument(String toolName) {
    return catalog.commandArgument(toolName);
  }

  @Override
  public Set<String> approvalIgnores(String toolName) {
    return catalog.traits().approvalIgnores(toolName);
  }
}
