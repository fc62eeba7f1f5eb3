package dev.bylaw.internal.engine;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Limiter;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.internal.statement.StatementPlan;
import dev.bylaw.internal.tool.Catalog;
import dev.bylaw.internal.tool.ToolPlan;
import dev.bylaw.model.PolicySet;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The engine: one immutable version of the policies, as two plans. */
public final class Engine implements PolicyEngine {
  private final InstantSource clock;
  private final boolean ignorePathCase;
  private final StatementPlan statements;
  private final ToolPlan tools;
  private final Catalog catalog;
  private final PolicySet description;

  public Engine(
      InstantSource clock,
      boolean ignorePathCase,
      StatementPlan statements,
      ToolPlan tools,
      Catalog catalog,
      PolicySet description) {
    this.ignorePathCase = ignorePathCase;
    this.clock = clock;
    this.statements = statements;
    this.tools = tools;
    this.catalog = catalog;
    this.description = description;
  }

  /** Returns an engine in which these groups replace their tenants' stored policies. */
  public Engine withStored(Map<String, PolicyGroup> changes) {
    return new Engine(
        clock, ignorePathCase, statements.withStored(changes), tools, catalog, description);
  }

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    return decide(state(principal, call, DecisionState.Mode.DECIDE));
  }

  @Override
  public Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    Limiter.Answers peeked = new Limiter.Answers();
    List<Decision> previews = decideEach(principal, calls, DecisionState.Mode.PREVIEW, peeked);
    return new Evaluation() {
      @Override
      public List<Decision> decisions() {
        return previews;
      }

      @Override
      public List<Decision> charge() {
        return refused() || peeked.isEmpty()
            ? previews
            : decideEach(principal, calls, DecisionState.Mode.DECIDE, new Limiter.Answers());
      }
    };
  }

  private List<Decision> decideEach(
      PolicyPrincipal principal,
      List<? extends Call> calls,
      DecisionState.Mode mode,
      Limiter.Answers shared) {
    List<Decision> decisions = new ArrayList<>(calls.size());
    DecisionState previous = null;
    for (Call call : calls) {
      DecisionState state = state(principal, call, mode).sharing(shared);
      if (previous != null) {
        state.follow(previous);
      }
      decisions.add(decide(state));
      previous = state;
    }
    return List.copyOf(decisions);
  }

  private DecisionState state(PolicyPrincipal principal, Call call, DecisionState.Mode mode) {
    return new DecisionState(principal, call, clock, mode, ignorePathCase);
  }

  private Decision decide(DecisionState state) {
    return state.call() instanceof ToolCall tool
        ? tools.decide(state, tool, null).withVersion(description.version())
        : statements
            .decide(state)
            .withVersion(
                description.version() + statements.storedVersion(state.principal().tenantId()));
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return decide(state(principal, call, DecisionState.Mode.PREVIEW));
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    DecisionState state = state(principal, call, DecisionState.Mode.PREVIEW);
    List<Explanation.Step> steps = new ArrayList<>();
    if (call instanceof ToolCall tool) {
      tools.decide(state, tool, steps);
    } else {
      steps.addAll(statements.explain(state));
    }
    return new Explanation(preview(principal, call), List.copyOf(steps));
  }

  @Override
  public Reach reach(PolicyPrincipal principal, Call call) {
    DecisionState state = state(principal, call, DecisionState.Mode.SURVEY);
    return call instanceof ToolCall tool ? tools.reach(state, tool) : statements.reach(state);
  }

  @Override
  public String commandArgument(String toolName) {
    return catalog.commandArgument(toolName);
  }

  @Override
  public PolicySet policies() {
    return description;
  }
}
