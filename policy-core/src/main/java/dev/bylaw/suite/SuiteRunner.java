package dev.bylaw.suite;

import dev.bylaw.Explanation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyExtension;
import dev.bylaw.internal.compile.PolicyCompiler;
import dev.bylaw.internal.compile.Sources;
import dev.bylaw.internal.compile.StandInStore;
import dev.bylaw.internal.conversation.Conversations;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.load.LocalRateLimitStore;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.model.Problem;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;

/**
 * Runs suites, and keeps track of what their cases reach. Each scenario gets freshly loaded
 * policies, its own limiters, and a clock that only its cases move. Not thread-safe.
 */
public final class SuiteRunner {
  private final @Nullable PolicyLoader policies;
  private final List<PolicyExtension> extensions;
  private final Coverage coverage = new Coverage();

  /** Creates a runner for scenarios that bring their own policies. */
  public SuiteRunner() {
    this(List.of());
  }

  /** The same for scenarios whose policies use extensions. */
  public SuiteRunner(List<PolicyExtension> extensions) {
    this.policies = null;
    this.extensions = List.copyOf(extensions);
  }

  /**
   * Creates a runner that tests the loader's policies wherever a scenario has neither {@code
   * policy} nor {@code locations}. Other scenarios get the loader's extensions.
   */
  public SuiteRunner(PolicyLoader policies) {
    this.policies = policies;
    this.extensions = policies.extensions();
    // They count as unreached even if every scenario turns out to bring its own.
    coverage.watch(policies.sandbox(InstantSource.system()).tolerateFirstMatch().load().policies());
  }

  /**
   * Runs every case of a suite. If a scenario's policies do not load, its cases fail with the
   * errors.
   *
   * @throws PolicyLoadException if the suite itself is not valid
   */
  public List<CaseResult> run(Resource suite) {
    Problems problems = new Problems();
    List<Scenario> scenarios = Scenario.readAll(suite, problems);
    if (problems.errorCount() > 0) {
      throw new PolicyLoadException(problems.errors());
    }
    return scenarios.stream().flatMap(scenario -> run(scenario).stream()).toList();
  }

  /** The statements, rules and violations that no case so far has matched, each at its place. */
  public List<Problem> unreached() {
    return coverage.unreached();
  }

  private List<CaseResult> run(Scenario scenario) {
    CaseClock clock = CaseClock.stopped();
    try {
      PolicyEngine engine = load(scenario, clock);
      coverage.watch(engine.policies());
      return scenario.results(test -> check(test, engine, clock));
    } catch (PolicyLoadException e) {
      return scenario.results(test -> "the policies do not load:\n" + e.getMessage());
    }
  }

  private @Nullable String check(Expectation test, PolicyEngine engine, CaseClock clock) {
    Case subject = test.subject();
    clock.moveTo(subject);
    List<Explanation.Step> steps = engine.explain(subject.principal(), subject.call()).steps();
    coverage.note(subject.call(), steps);
    return test.check(subject.play(engine), steps);
  }

  private PolicyEngine load(Scenario scenario, CaseClock clock) {
    Sources sources = scenario.sources();
    if (sources == null) {
      if (policies == null) {
        String message = "the scenario needs 'policy' or 'locations', or the command --policies";
        throw new PolicyLoadException(List.of(new Problem(scenario.position(), message)));
      }
      return policies.sandbox(clock).tolerateFirstMatch().load();
    }

    StandInStore store = new StandInStore(new LocalRateLimitStore(clock));
    PolicyCompiler compiler =
        new PolicyCompiler(extensions, clock, store, Conversations.inMemory(), false);
    Problems problems = new Problems(Problems.Slip.FIRST_MATCH);
    PolicyEngine engine = compiler.compile(sources.read(problems), problems);
    if (engine == null) {
      throw new PolicyLoadException(problems.errors());
    }
    return engine;
  }
}
