package dev.bylaw.spring.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.query.Layout;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.autoconfigure.CandidateAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ConsoleAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.testing.TestServer;
import dev.bylaw.spring.version.Differences.Difference;
import dev.bylaw.spring.version.Differences.Result;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A candidate beside the policies of a real server. */
@ExtendWith(OutputCaptureExtension.class)
class CandidateTests {

  private static final String LIVE =
      """
      id: files
      statements:
        - {name: orders, action: GET /orders, condition: hasRole('ADMIN')}
        - {name: products, action: GET /products}
        - {name: quota, action: GET /export, condition: {rateLimiter: {permits: 2, per: 1d}}}
        - {name: rows, action: 'row:read', condition: resource.size < 10}
      """;

  @TempDir Path folder;

  @ImportAutoConfiguration({
    CandidateAutoConfiguration.class,
    ReloadAutoConfiguration.class,
    ConsoleAutoConfiguration.class
  })
  @RestController
  static class Shop {

    @GetMapping({"/orders", "/products", "/export", "/configured"})
    String page() {
      return "page";
    }

    @Bean
    PolicyExtension extension(ObjectProvider<PolicyGuard> guard) {
      return registry -> {
        registry.function("broken", 0, (context, _) -> context.isTrial() ? false : missingClass());
        registry.function(
            "spends", 0, (_, _) -> guard.getObject().check("spend", null).permitted());
      };
    }

    private static Object missingClass() {
      throw new NoClassDefFoundError("com/example/Gone");
    }
  }

  record Row(int size) {}

  @Test
  void differencesAreLoggedCountedAndShownAndChangeNoAnswer(CapturedOutput output)
      throws IOException {
    try (TestServer server =
        start(
            LIVE.replace("hasRole('ADMIN')", "authenticated")
                .replace("GET /products", "GET /goods"))) {
      assertThat(server.status("customer", "/orders")).isEqualTo(403);
      assertThat(server.status("customer", "/orders")).isEqualTo(403);
      assertThat(server.status("customer", "/products")).isEqualTo(200);
      assertThat(server.status("customer", "/configured")).isEqualTo(200);

      assertThat(differences(server))
          .extracting(it -> it.kind().result() + " " + it.call() + " " + it.count())
          .containsExactly("refused GET /products 1", "opened GET /orders 2");
      MeterRegistry meters = new SimpleMeterRegistry();
      server
          .bean(ApplicationContextHolder.class)
          .context()
          .getBeansOfType(MeterBinder.class)
          .values()
          .forEach(it -> it.bindTo(meters));
      assertThat(
              meters
                  .get("policy.candidate.calls")
                  .tag("result", "opened")
                  .functionCounter()
                  .count())
          .isEqualTo(2);
      assertThat(meters.get("policy.candidate.failing").gauge().value()).isZero();
      assertThat(output)
          .contains(
              "\"candidate\":{\"change\":\"opened\",\"outcome\":\"allow\",\"by\":\"files/orders\"");
      assertThat(console(server))
          .contains("\"call\":\"GET /orders\"", "\"wouldBy\":\"files/orders\"");
      assertThat(server.bean(Candidate.class).differences().of("another")).isEmpty();
    }
  }

  @Test
  void itTakesNoPermitNotEvenThroughAnExtension() throws IOException {
    try (TestServer server =
        start(LIVE + "  - {effect: deny, action: GET /export, condition: not spends()}\n")) {
      assertThat(Stream.generate(() -> server.status("customer", "/export")).limit(3))
          .containsExactly(200, 200, 429);

      assertThat(differences(server)).isEmpty();
      assertThat(as("customer", () -> server.bean(PolicyGuard.class).permitted(null, "spend")))
          .containsExactly("spend");
    }
  }

  @Test
  void aCandidateThatThrowsAffectsNoCall() throws IOException {
    try (TestServer server =
        start(LIVE + "  - {effect: deny, action: GET /products, condition: broken()}\n")) {
      assertThat(server.status("customer", "/products")).isEqualTo(200);
      assertThat(server.bean(Candidate.class).differences().total(Result.SAME)).isZero();
    }
  }

  @Test
  void aBrokenCandidateStopsNoStartAndLoadsOnceItIsMended() throws IOException {
    try (TestServer server = start(LIVE.replace("condition", "conditoin"))) {
      assertThat(server.status("admin", "/orders")).isEqualTo(200);
      assertThat(console(server)).contains("\"version\":null", "conditoin");

      Files.writeString(folder.resolve("next.yml"), LIVE.replace("ADMIN", "OWNER"));
      await().until(() -> server.bean(Candidate.class).failure() == null);

      assertThat(server.status("admin", "/orders")).isEqualTo(200);
      assertThat(differences(server))
          .extracting(it -> it.kind().result())
          .containsExactly(Result.REFUSED);
    }
  }

  @Test
  void everyRowOfAListAndTheFilterOfAQueryAreCompared() throws IOException {
    try (TestServer server = start(LIVE.replace("< 10", "< 100"))) {
      List<Row> rows = List.of(new Row(1), new Row(50));
      assertThat(as("customer", () -> server.bean(PolicyGuard.class).filter("row:read", rows)))
          .containsExactly(new Row(1));
      as(
          "customer",
          () ->
              server
                  .bean(PolicyEnforcer.class)
                  .residual(
                      server.bean(Callers.class).capture(),
                      "row:read",
                      _ -> new Layout.Value(Integer.class, false)));

      assertThat(differences(server))
          .extracting(it -> it.kind().result())
          .containsExactly(Result.FILTERED, Result.OPENED);
    }
  }

  /**
   * A method that the engine gains must not fall back to its default while there is a candidate.
   */
  @Test
  void everyQuestionIsPassedOn() {
    assertThat(Stream.of(ComparingEngine.class.getMethods()).filter(Method::isDefault))
        .extracting(Method::getName)
        .containsExactly("decideTogether");
  }

  private TestServer start(String candidate) throws IOException {
    String yaml =
        """
        policy:
          locations: file:%s
          candidate.locations: file:%s
          reload: {enabled: true, poll-interval: 20ms, quiet-period: 20ms}
          console.enabled: true
          policies:
            - id: configured
              statements:
                - action: [GET /configured, /policy/**, 'console:*']
                - {action: spend, condition: {rateLimiter: {permits: 1, per: 1d}}}
        """;
    return TestServer.start(
        yaml.formatted(
            Files.writeString(folder.resolve("live.yml"), LIVE),
            Files.writeString(folder.resolve("next.yml"), candidate)),
        Shop.class,
        ApplicationContextHolder.class);
  }

  record ApplicationContextHolder(ApplicationContext context) {}

  private static <T> T as(String user, Supplier<T> work) {
    return PolicyScope.current().withSender(PolicyPrincipal.builder(user).build()).call(work);
  }

  private static List<Difference> differences(TestServer server) {
    return server
        .bean(Candidate.class)
        .differences()
        .of(PolicyPrincipal.DEFAULT_TENANT)
        .orElseThrow()
        .differences();
  }

  private static String console(TestServer server) {
    return server
        .get("admin", "/policy/console/api/candidate", "X-Requested-With", "XMLHttpRequest")
        .body();
  }
}
