package dev.bylaw.internal.compile;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.Frame;
import dev.bylaw.internal.condition.Limiter;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.statement.Bounds;
import dev.bylaw.internal.statement.CheckedPolicy;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.internal.statement.PolicyReader;
import dev.bylaw.internal.statement.StatementPlan;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Digest;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.Catalog;
import dev.bylaw.internal.tool.CheckedToolPolicy;
import dev.bylaw.internal.tool.ToolPlan;
import dev.bylaw.internal.tool.ToolPolicyReader;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.ToolPolicy;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine: one immutable version of the policies, as two plans. */
public final class Engine implements PolicyEngine {
  private final Settings settings;
  private final InstantSource clock;
  private final StatementPlan statements;
  private final ToolPlan tools;
  private final Catalog catalog;
  private final PolicySet description;

  private Engine(
      Settings settings,
      StatementPlan statements,
      ToolPlan tools,
      Catalog catalog,
      PolicySet description) {
    this.settings = settings;
    this.clock = settings.clock();
    this.statements = statements;
    this.tools = tools;
    this.catalog = catalog;
    this.description = description;
  }

  /** Compiles everything, or returns null once every error is among the problems. */
  public static @Nullable Engine compile(Sources sources, Settings settings, Problems problems) {
    Documents documents = sources.read(problems);
    ConditionReader conditions = settings.newConditionReader(problems);
    PolicyReader policyReader = new PolicyReader(conditions, problems);
    Catalog catalog = new Catalog(documents.catalog, problems);
    ToolPolicyReader toolReader = new ToolPolicyReader(conditions, catalog, problems);

    List<CheckedPolicy> policies = problems.each(documents.policies, policyReader::read);
    List<CheckedToolPolicy> toolPolicies = problems.each(documents.toolPolicies, toolReader::read);
    problems.each(documents.unusedPolicies, policyReader::read);
    problems.each(documents.unusedToolPolicies, toolReader::read);
    List<Policy> described = policies.stream().map(CheckedPolicy::description).toList();
    List<ToolPolicy> describedTools =
        toolPolicies.stream().map(CheckedToolPolicy::description).toList();
    uniqueIds(described, Policy::id, Policy::position, problems);
    uniqueIds(describedTools, ToolPolicy::id, ToolPolicy::position, problems);
    ToolPlan tools = new ToolPlan(toolPolicies, catalog, problems);
    // Not after an error, since what failed to load might have been an exception or a condition.
    StatementPlan statements =
        problems.errorCount() > 0 ? null : StatementPlan.of(policies, problems, Work.unlimited());
    if (statements == null || problems.errorCount() > 0) {
      return null;
    }

    Digest version = new Digest();
    Stream.of(documents.policies, documents.toolPolicies, documents.catalog)
        .forEach(nodes -> nodes.forEach(version::add));
    PolicySet description =
        new PolicySet(version.hex(6), described, describedTools, problems.warnings());
    return new Engine(settings, statements, tools, catalog, description);
  }

  static <T> void uniqueIds(
      List<T> policies, Function<T, String> id, Function<T, Position> position, Problems problems) {
    Map<String, T> seen = new HashMap<>();
    for (T policy : policies) {
      T first = seen.putIfAbsent(id.apply(policy), policy);
      if (first != null && !id.apply(policy).isEmpty()) {
        problems.error(
            position.apply(policy),
            "the policy id "
                + Messages.quote(id.apply(policy))
                + " is repeated; it is first used at "
                + position.apply(first));
      }
    }
  }

  /** What compiles tenants' stored policies for this engine. */
  public StoredCompiler storedCompiler(Bounds bounds, long mostBytes) {
    return new StoredCompiler(settings, bounds, mostBytes);
  }

  /** Returns an engine in which these groups replace their tenants' stored policies. */
  public Engine withStored(Map<String, PolicyGroup> changes) {
    return new Engine(settings, statements.withStored(changes), tools, catalog, description);
  }

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    return decide(frame(principal, call, Frame.Mode.DECIDE));
  }

  @Override
  public List<Decision> decideTogether(PolicyPrincipal principal, List<? extends Call> calls) {
    Limiter.Answers peeked = new Limiter.Answers();
    List<Decision> previews = decideEach(principal, calls, Frame.Mode.PREVIEW, peeked);
    boolean refused =
        previews.stream()
            .map(Decision::outcome)
            .anyMatch(it -> it == Outcome.DENY || it == Outcome.RATE_LIMITED);
    return refused || peeked.isEmpty()
        ? previews
        : decideEach(principal, calls, Frame.Mode.DECIDE, new Limiter.Answers());
  }

  private List<Decision> decideEach(
      PolicyPrincipal principal,
      List<? extends Call> calls,
      Frame.Mode mode,
      Limiter.Answers shared) {
    List<Decision> decisions = new ArrayList<>(calls.size());
    Frame previous = null;
    for (Call call : calls) {
      Frame frame = frame(principal, call, mode).sharing(shared);
      if (previous != null) {
        frame.follow(previous);
      }
      decisions.add(decide(frame));
      previous = frame;
    }
    return List.copyOf(decisions);
  }

  private Frame frame(PolicyPrincipal principal, Call call, Frame.Mode mode) {
    return new Frame(principal, call, clock, mode, settings.ignorePathCase());
  }

  private Decision decide(Frame frame) {
    return frame.call() instanceof ToolCall tool
        ? tools.decide(frame, tool, null)
        : statements.decide(frame);
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return decide(frame(principal, call, Frame.Mode.PREVIEW));
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    Frame frame = frame(principal, call, Frame.Mode.PREVIEW);
    List<Explanation.Step> steps = new ArrayList<>();
    if (call instanceof ToolCall tool) {
      tools.decide(frame, tool, steps);
    } else {
      steps.addAll(statements.explain(frame));
    }
    return new Explanation(preview(principal, call), List.copyOf(steps));
  }

  @Override
  public Reach reach(PolicyPrincipal principal, Call call) {
    Frame frame = frame(principal, call, Frame.Mode.SURVEY);
    return call instanceof ToolCall tool ? tools.reach(frame, tool) : statements.reach(frame);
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
