package dev.bylaw.spring.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.spring.testing.Contexts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class PolicySuitesTests {
  private static final String COVERAGE = "every statement and rule is reached";
  private static final PolicyLoader SHOP =
      new PolicyLoader()
          .add(
              new PolicySource(
                  "shop.yml",
                  """
                  id: shop
                  statements:
                    - {name: products, action: GET /products}
                    - {name: closed, effect: deny, action: /admin/**}
                  """));

  private record Ran(String name, URI source, Throwable thrown) {}

  @TempDir Path folder;

  @Test
  void eachCaseIsATestWithItsFileAndLine() throws IOException {
    Path suite =
        write(
            "a b.yml",
            """
            name: visitors
            cases:
              - {request: GET /products, expect: allow}
              - {name: wrong, request: GET /admin, expect: allow}
            """);

    List<Ran> tests = run(suites().failOnUnreached(), SHOP);

    assertThat(tests)
        .extracting(Ran::name)
        .containsExactly(
            "a b.yml > visitors > GET /products (a b.yml:3)",
            "a b.yml > visitors > wrong (a b.yml:4)",
            COVERAGE);
    assertThat(tests.get(0).thrown()).isNull();
    assertThat(tests.get(1).source()).isEqualTo(URI.create(suite.toFile().toURI() + "?line=4"));
    assertThat(tests.get(1).thrown())
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageStartingWith(suite + ":4:5: wrong")
        .hasMessageContainingAll("expected allow, but got deny", "matched deny shop/closed");
    assertThat(tests.get(2).thrown()).isNull();
  }

  @Test
  void whatNoCaseReachesIsReportedAndFailsOnlyIfAsked() throws IOException {
    write("a.yml", "{name: '', cases: {request: GET /products, expect: allow}}");
    String report = "shop.yml:4:5: no case reaches shop/closed";

    assertThat(run(suites(), SHOP).get(1).thrown())
        .isInstanceOf(TestAbortedException.class)
        .hasMessage(report);
    assertThat(run(suites().failOnUnreached(), SHOP).get(1).thrown())
        .isInstanceOf(AssertionFailedError.class)
        .hasMessage(report);
  }

  @Test
  void suitesAddUpTheirCoverage() throws IOException {
    write("a.yml", "cases: {request: GET /products, expect: allow}");
    write("b.yml", "cases: {request: GET /admin, expect: deny}");

    assertThat(run(suites().failOnUnreached(), SHOP))
        .hasSize(3)
        .allMatch(test -> test.thrown() == null);
  }

  @Test
  void anInvalidSuiteFailsWithoutStoppingTheOthers() throws IOException {
    Path invalid = write("a.yml", "cases: {request: GET /products, expected: allow}");
    write("b.yml", "cases: {request: GET /admin, expect: deny}");

    List<Ran> tests = run(suites(), SHOP);

    assertThat(tests.get(0).thrown())
        .hasMessageStartingWith(invalid + ":1:")
        .hasMessageContaining("expected");
    assertThat(tests.get(1).name()).contains("GET /admin");
    assertThat(tests.get(1).thrown()).isNull();
  }

  @Test
  void aLocationWithoutSuitesNeverPasses() {
    assertThat(run(PolicySuites.at("classpath:misspelt/"), SHOP).get(0).thrown())
        .isInstanceOf(AssertionFailedError.class)
        .hasMessage("No suite is at classpath:misspelt/");
    assertThatIllegalArgumentException().isThrownBy(PolicySuites::at);
  }

  @Test
  void testsTheApplicationsOwnPoliciesAndExtensionsWithoutUsingItsLimiters() throws IOException {
    write(
        "a.yml",
        """
        cases:
          - {request: GET /products, expect: allow}
          - {request: GET /products, expect: rate_limited}
          - {request: GET /products, expect: allow, time: 2099-01-01T00:00:00Z}
        """);
    Contexts.with(
            """
            shop.path: /products
            policy.policies:
              - id: shop
                condition: open()
                statements: {action: "${shop.path}", condition: {rateLimiter: {permits: 1, per: 1d}}}
            """)
        .withBean(
            PolicyExtension.class,
            () -> registry -> registry.function("open", 0, (call, none) -> true))
        .run(context -> {
          assertThat(run(suites().failOnUnreached(), context.getBean(PolicyLoader.class)))
              .hasSize(4)
              .allMatch(test -> test.thrown() == null);
          PolicyEngine engine = context.getBean(PolicyEngine.class);
          assertThat(
                  engine
                      .decide(PolicyPrincipal.anonymous(), Request.of("GET", "/products"))
                      .permitted())
              .isTrue();
        });
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private PolicySuites suites() {
    return PolicySuites.at("file:" + folder);
  }

  private static List<Ran> run(PolicySuites suites, PolicyLoader loader) {
    return suites.run(loader).flatMap(node -> run("", node)).toList();
  }

  private static Stream<Ran> run(String parents, DynamicNode node) {
    String name = parents + node.getDisplayName();
    if (node instanceof DynamicContainer container) {
      return container.getChildren().flatMap(child -> run(name + " > ", child));
    }
    Throwable thrown = null;
    try {
      ((DynamicTest) node).getExecutable().execute();
    } catch (Throwable e) {
      thrown = e;
    }
    return Stream.of(new Ran(name, node.getTestSourceUri().orElse(null), thrown));
  }
}
