package dev.bylaw.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bylaw.Policies;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.model.Problem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;

class SuiteRunnerTests {
  private static Resource suite(String yaml) {
    return new ByteArrayResource(yaml.getBytes(StandardCharsets.UTF_8), "suite");
  }

  @TestFactory
  Stream<DynamicTest> theLanguagesOwnSuitesHold() {
    return Stream.of("statements", "tools", "commands", "details", "conversations")
        .flatMap(name ->
            new SuiteRunner().run(new ClassPathResource("suites/" + name + ".yml")).stream())
        .map(result ->
            dynamicTest(
                result.scenario() + ": " + result.name(),
                () -> assertThat(result.failure()).as("%s", result.position()).isNull()));
  }

  @Test
  void aFailureSaysWhatDifferedAndWhy() {
    List<CaseResult> results =
        new SuiteRunner(
                Policies.loader(
                    "{id: p, statements: [{name: staff, action: /a, condition: authenticated}]}"))
            .run(
                suite(
                    "cases: [{request: GET /a, expect: allow, by: p/staff}, {request: GET /a, principal: {id: u}, expect: allow}]"));

    assertThat(results).extracting(CaseResult::passed).containsExactly(false, true);
    assertThat(results.get(0).failure())
        .isEqualTo(
            """
            expected allow, but got deny
            expected by p/staff, but got none
            deny (No statement allows this)
              missed  allow p/staff: the condition is false: authenticated\
            """);
  }

  @Test
  void whatNoCaseOfAnyScenarioMatchedIsUnreached(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("p.yml"),
        """
        policies: {id: p, statements: [{action: /a}, {action: /b}, {action: /c}]}
        tools: {policies: {id: t, rules: {id: r, action: deny, match: {}}}}
        """);
    Path suite =
        Files.writeString(
            folder.resolve("suite.yml"),
            "{locations: p.yml, cases: {request: GET /a, expect: allow}}\n---\n{locations: p.yml, cases: {request: GET /b, expect: allow}}");
    SuiteRunner runner = new SuiteRunner();

    assertThat(runner.run(new FileSystemResource(suite))).hasSize(2).allMatch(CaseResult::passed);
    assertThat(runner.unreached())
        .extracting(Problem::message)
        .containsExactly("no case reaches p/2", "no case reaches t/r");
  }

  @Test
  void casesFailWhenTheirPoliciesDoNotLoad() {
    String cases = "cases: {request: GET /a, expect: deny}";

    assertThat(new SuiteRunner().run(suite(cases + "\npolicy: {policies: {}}")).get(0).failure())
        .contains("a policy needs 'id'");
    assertThat(new SuiteRunner().run(suite(cases)).get(0).failure())
        .contains("needs 'policy' or 'locations'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          `` -> the suite is empty
          {name: a} -> needs 'cases'
          {locations: a, cases: {action: a, expect: deny}} -> which is not a file here
          {cases: {action: a}} -> needs 'expect'
          {cases: {action: a, expect: alow}} -> did you mean 'allow'?
          {cases: {expect: deny}} -> a case has one call
          {cases: {request: /a, expect: deny}} -> a method and a path
          {cases: {request: GET /a, resource: {}, expect: deny}} -> only an 'action' has a 'resource'
          {cases: {action: a, resource: {a: 1, a: 2}, expect: deny}} -> is repeated
          {cases: {action: a, time: noon, expect: deny}} -> expected an instant
          """)
  void aBadSuiteIsRefused(String yaml, String message) {
    assertThatThrownBy(() -> new SuiteRunner().run(suite(yaml)))
        .isInstanceOf(PolicyLoadException.class)
        .hasMessageContaining(message);
  }

  @Test
  void coverageTellsNamesakesApart() {
    SuiteRunner runner = new SuiteRunner();
    String suite =
        """
        policy:
          id: p
          statements:
            - {name: pages, action: /a}
            - {name: pages, action: /b}
            - {name: pages, action: /c}
        cases: [{request: GET /b, expect: allow}]
        """;

    runner.run(new ByteArrayResource(suite.getBytes(StandardCharsets.UTF_8)));

    assertThat(runner.unreached()).map(problem -> problem.position().line()).containsExactly(4, 6);
  }
}
