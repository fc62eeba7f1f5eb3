package dev.bylaw.spring.version;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Residual;
import dev.bylaw.StepUp;
import dev.bylaw.ToolCall;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Statement;
import dev.bylaw.query.Layout;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.version.Differences.Result;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes every question on to the engine in force, and returns its answer. The candidate is then
 * asked for a preview, on the caller's thread, since a request or an entity can be read nowhere
 * else. A tool call is compared before it is charged, so that both see the same history.
 */
record ComparingEngine(PolicyEngine engine, Candidate candidate) implements PolicyEngine {

  /** Bound while a version is asked for a comparison. It answers its extensions' guards too. */
  private static final ScopedValue<LoadedPolicies> ASKED = ScopedValue.newInstance();

  /** Keeps a refusal within an extension from the guarded code that is really running. */
  private static final CallContext.Grant APART =
      new CallContext.Grant() {
        @Override
        public @Nullable Decision decision() {
          return null;
        }

        @Override
        public void refusedWithin(Supplier<PolicyDeniedException> refusal) {}
      };

  private record Uncharged(List<Decision> decisions) implements Evaluation {
    @Override
    public List<Decision> charge() {
      return decisions;
    }
  }

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    if (ASKED.isBound()) {
      return ASKED.get().preview(principal, call);
    }
    Decision decision = engine.decide(principal, call);
    compare(principal, pair -> compare(pair, principal, List.of(call), List.of(decision)));
    return decision;
  }

  @Override
  public Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    if (ASKED.isBound()) {
      return new Uncharged(ASKED.get().evaluate(principal, calls).decisions());
    }
    Evaluation evaluation = engine.evaluate(principal, calls);
    compare(principal, pair -> compare(pair, principal, calls, evaluation.decisions()));
    return evaluation;
  }

  @Override
  public Residual residual(PolicyPrincipal principal, Action action, Layout.Fields resource) {
    if (ASKED.isBound()) {
      return ASKED.get().residual(principal, action, resource);
    }
    Residual residual = engine.residual(principal, action, resource);
    compare(principal, pair -> compareQueries(pair, principal, action, resource, residual));
    return residual;
  }

  private void compare(PolicyPrincipal principal, Function<Candidate.Pair, Result> comparison) {
    Candidate.Pair pair = candidate.pair();
    if (pair == null) {
      return;
    }
    Result result;
    try {
      result = comparison.apply(pair);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      Candidate.log.debug("A call could not be compared", e);
      result = Result.UNKNOWN;
    }
    candidate.differences().count(principal.tenantId(), result);
  }

  /** Of calls that stand together, such as the rows of a list, the first that differs is noted. */
  private Result compare(
      Candidate.Pair pair,
      PolicyPrincipal principal,
      List<? extends Call> calls,
      List<Decision> made) {
    Result result = Result.SAME;
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      Decision was = made.get(i);
      Decision would = ask(pair.candidate(), it -> it.preview(principal, call));
      if (would.outcome() != was.outcome()) {
        if (isOwedToTheCandidate(pair, principal, call, was, would)) {
          result = would.outcome().compareTo(was.outcome()) < 0 ? Result.OPENED : Result.REFUSED;
          candidate.differences().note(result, principal, call, was, would);
          return result;
        }
        result = Result.UNKNOWN;
      }
    }
    return result;
  }

  /**
   * Not so where a limiter has a say, where only the candidate needs a history, which nobody then
   * keeps, or where the application's own engine has overruled the policies.
   */
  private static boolean isOwedToTheCandidate(
      Candidate.Pair pair, PolicyPrincipal principal, Call call, Decision was, Decision would) {
    boolean lacksHistory =
        call instanceof ToolCall
            && !pair.inForce().policies().keepsConversations()
            && pair.candidate().policies().keepsConversations()
            && !ask(
                    pair.candidate(),
                    it ->
                        it.analysis()
                            .unknownsRead(principal, call, name -> name.startsWith("history")))
                .isEmpty();
    return !isLimited(was)
        && !isLimited(would)
        && !lacksHistory
        && ask(pair.inForce(), it -> it.preview(principal, call)).outcome() == was.outcome();
  }

  /** A query takes permits, and the limiters of stored policies are the real ones. */
  private Result compareQueries(
      Candidate.Pair pair,
      PolicyPrincipal principal,
      Action action,
      Layout.Fields resource,
      Residual was) {
    if (isLimited(was.decision())
        || pair.inForce().storedPolicies(principal.tenantId()).stream()
            .anyMatch(ComparingEngine::hasLimiter)) {
      return Result.UNKNOWN;
    }
    Residual would = ask(pair.candidate(), it -> it.residual(principal, action, resource));
    if (would.filter().equals(was.filter())) {
      return Result.SAME;
    }
    candidate
        .differences()
        .note(Result.FILTERED, principal, action, was.decision(), would.decision());
    return Result.FILTERED;
  }

  private static <T> T ask(LoadedPolicies version, Function<LoadedPolicies, T> question) {
    return ScopedValue.where(ASKED, version)
        .call(() -> CallContext.current().under(APART).call(() -> question.apply(version)));
  }

  private static boolean isLimited(Decision decision) {
    return decision.outcome() == Outcome.RATE_LIMITED;
  }

  private static boolean hasLimiter(Policy policy) {
    return Stream.concat(
            Stream.of(policy.condition()), policy.statements().stream().map(Statement::condition))
        .anyMatch(condition -> condition != null && condition.limited());
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return engine.preview(principal, call);
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    return engine.explain(principal, call);
  }

  @Override
  public Reach reach(PolicyPrincipal principal, Call call) {
    return engine.reach(principal, call);
  }

  @Override
  public Optional<StepUp> stepUp(PolicyPrincipal principal, Call call) {
    return engine.stepUp(principal, call);
  }

  @Override
  public String commandArgument(String toolName) {
    return engine.commandArgument(toolName);
  }

  @Override
  public Set<String> approvalIgnores(String toolName) {
    return engine.approvalIgnores(toolName);
  }

  @Override
  public PolicySet policies() {
    return engine.policies();
  }
}
