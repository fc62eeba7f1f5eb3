package dev.bylaw.spring.test;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import dev.bylaw.suite.CaseResult;
import dev.bylaw.suite.SuiteRunner;
import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicNode;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.Assert;

/**
 * Turns suite files into JUnit tests, one a case:
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicNode&gt; policies(&#64;Autowired PolicyLoader loader) {
 *   return PolicySuites.at("classpath:policy-tests/").run(loader);
 * }
 * </pre>
 *
 * <p>Each scenario gets its own copy of the policies, with its own clock and rate limiters, so the
 * running application is not affected. Instances are immutable.
 */
public final class PolicySuites {
  private static final Log log = LogFactory.getLog(PolicySuites.class);

  private final List<String> locations;
  private final boolean failOnUnreached;

  private PolicySuites(List<String> locations, boolean failOnUnreached) {
    this.locations = locations;
    this.failOnUnreached = failOnUnreached;
  }

  /** Selects suite files, or folders of them, by locations such as {@code classpath:suites/}. */
  public static PolicySuites at(String... locations) {
    Assert.notEmpty(locations, "Name a location of suites, such as classpath:policy-tests/");
    return new PolicySuites(List.of(locations), false);
  }

  /**
   * Makes it a failure if no case reaches some statement, rule or violation. By default they are
   * logged, and the last test is skipped with the list as its reason.
   */
  public PolicySuites failOnUnreached() {
    return new PolicySuites(locations, true);
  }

  /**
   * Runs the suites, and returns their cases by file and scenario. A last test tells what no case
   * reached. A location without suites, or a suite that is not valid, is a failing test.
   *
   * @param policies tested by every scenario that has neither {@code policy} nor {@code locations}
   */
  public Stream<DynamicNode> run(PolicyLoader policies) {
    SuiteRunner runner = new SuiteRunner(policies);
    List<DynamicNode> tests = new ArrayList<>();
    for (String location : locations) {
      List<Resource> files = filesAt(location);
      if (files.isEmpty()) {
        tests.add(dynamicTest(location, () -> fail("No suite is at " + location)));
      }
      files.forEach(file -> tests.add(suite(runner, file)));
    }
    List<Problem> unreached = runner.unreached();
    tests.add(dynamicTest("every statement and rule is reached", () -> report(unreached)));
    return tests.stream();
  }

  /** Suites are found the way that policy files are. */
  private static List<Resource> filesAt(String location) {
    return new PolicyLoader()
        .locations(List.of(location), new PathMatchingResourcePatternResolver())
        .files();
  }

  private static DynamicNode suite(SuiteRunner runner, Resource file) {
    String name = String.valueOf(file.getFilename());
    try {
      Map<String, List<DynamicNode>> scenarios = new LinkedHashMap<>();
      for (CaseResult result : runner.run(file)) {
        scenarios
            .computeIfAbsent(result.scenario(), key -> new ArrayList<>())
            .add(test(name, result));
      }
      List<DynamicNode> nodes = new ArrayList<>();
      scenarios.forEach(
          (own, tests) -> nodes.add(dynamicContainer(own.isBlank() ? name : own, tests)));
      return dynamicContainer(name, nodes);
    } catch (PolicyLoadException e) {
      return dynamicTest(
          name, sourceOf(e.problems().get(0).position()), () -> fail(e.getMessage()));
    }
  }

  /** The message repeats the name and the place, since build tools show only a test's number. */
  private static DynamicNode test(String file, CaseResult result) {
    Position position = result.position();
    String name = "%s (%s:%d)".formatted(result.name(), file, position.line());
    String message = "%s: %s%n%s".formatted(position, result.name(), result.failure());
    return dynamicTest(name, sourceOf(position), result.passed() ? () -> {} : () -> fail(message));
  }

  private void report(List<Problem> unreached) {
    if (!unreached.isEmpty()) {
      String report = unreached.stream().map(Problem::toString).collect(joining("\n"));
      if (failOnUnreached) {
        fail(report);
      }
      log.warn(report);
      abort(report);
    }
  }

  /** Lets an IDE jump to the line. There is nowhere to jump to inside a jar. */
  private static @Nullable URI sourceOf(Position position) {
    File file = new File(position.source());
    return file.isFile()
        ? URI.create(file.toURI() + "?line=" + Math.max(1, position.line()))
        : null;
  }
}
