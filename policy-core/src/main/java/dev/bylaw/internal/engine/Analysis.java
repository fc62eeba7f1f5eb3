package dev.bylaw.internal.engine;

import dev.bylaw.Action;
import dev.bylaw.AnyUser;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyAnalysis;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Permits;
import dev.bylaw.internal.condition.Unknowns;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.query.Query;
import dev.bylaw.query.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/**
 * Bounds a decision of which inputs are unknown, by running its evaluator twice: with all that
 * stays open going against the caller, as whatever is undecided does, and with all of it in their
 * favour. No allow that holds and no restriction that fails makes a decision worse, so every call
 * that fits what is known gets an answer between the two.
 */
final class Analysis implements PolicyAnalysis {
  private static final List<String> OF_CALLER =
      List.of("principal.", "tenantId", "agentId", "sender.");
  private static final Set<String> IDS = Set.of("principal.id", "sender.senderId");
  private static final Set<String> OF_KIND = Set.of("action", "toolName", "riskLevel");
  private static final Set<String> UNNAMED =
      Set.of(Unknowns.TIME, Unknowns.LIMITER, Unknowns.EXTENSION);

  private final Engine engine;

  private final Supplier<Function<DecisionState, Decision>> forAnyone;

  Analysis(Engine engine) {
    this.engine = engine;
    this.forAnyone = SingletonSupplier.of(engine.statements()::forAnyone);
  }

  Reach reach(PolicyPrincipal principal, Call call) {
    Predicate<String> details =
        name ->
            (principal instanceof AnyUser && IDS.contains(name))
                || (!isOfKind(name, call) && OF_CALLER.stream().noneMatch(name::startsWith));
    List<Call> calls = atEachRisk(call);
    Stream<Decision> best =
        calls.stream().map(it -> decide(principal, it, new Unknowns(details, true)));
    if (best.allMatch(decision -> decision.outcome() == Outcome.DENY)) {
      return Reach.NEVER;
    }
    return calls.stream().allMatch(it -> isCertain(principal, it, new Unknowns(details, false)))
        ? Reach.ALWAYS
        : Reach.SOMETIMES;
  }

  /** Any limiter may be exhausted. A tool call is also denied if reading any of it throws. */
  private boolean isCertain(PolicyPrincipal principal, Call call, Unknowns unknowns) {
    if (!decide(principal, call, unknowns).permitted()) {
      return false;
    }
    Set<String> met = unknowns.met();
    return call instanceof ToolCall
        ? Set.of(Unknowns.TIME).containsAll(met)
        : !met.contains(Unknowns.LIMITER);
  }

  /** A tool call's risk is only its least. */
  private static List<Call> atEachRisk(Call call) {
    List<Call> calls = new ArrayList<>(List.of(call));
    if (call instanceof ToolCall tool) {
      for (RiskLevel risk : RiskLevel.values()) {
        if (tool.riskLevel() == null || risk.compareTo(tool.riskLevel()) > 0) {
          calls.add(tool.withRiskLevel(risk));
        }
      }
    }
    return calls;
  }

  /** A named action may be part of any request, so only a request's own method is known. */
  private static boolean isOfKind(String name, Call call) {
    return OF_KIND.contains(name) || (name.equals("request.method") && call instanceof Request);
  }

  @Override
  public Set<String> unknownsRead(PolicyPrincipal principal, Call call, Predicate<String> unknown) {
    boolean lacksCommand =
        call instanceof ToolCall tool && engine.tools().commandSources(tool).anyMatch(unknown);
    Predicate<String> lacking =
        name ->
            (lacksCommand && name.equals(Expr.Name.COMMAND))
                || (!UNNAMED.contains(name) && unknown.test(name));
    Set<String> read = new TreeSet<>();
    for (boolean bestCase : List.of(false, true)) {
      Unknowns unknowns = new Unknowns(lacking, bestCase);
      decide(principal, call, unknowns);
      read.addAll(unknowns.met());
    }
    read.removeAll(UNNAMED);
    return read;
  }

  @Override
  public Decision bestForAnyone(Call call) {
    Assert.isTrue(!(call instanceof ToolCall), "Statements decide no tool calls");
    Unknowns unknowns = new Unknowns(name -> !isOfKind(name, call), true);
    DecisionState state = engine.newState(PolicyPrincipal.anonymous(), call, Permits.ASSUME);
    return forAnyone.get().apply(state.without(unknowns));
  }

  @Override
  public List<String> untranslatable(String action, Layout.Fields resource) {
    DecisionState state =
        engine.newState(PolicyPrincipal.anonymous(), new Action(action, null), Permits.ASSUME);
    return Query.check(engine.statements(), state, resource);
  }

  private Decision decide(PolicyPrincipal principal, Call call, Unknowns unknowns) {
    return engine.decide(engine.newState(principal, call, Permits.ASSUME).without(unknowns));
  }
}
