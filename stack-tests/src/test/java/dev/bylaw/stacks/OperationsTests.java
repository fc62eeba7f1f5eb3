package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.repository.PolicyRepository;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.Context;
import tools.jackson.databind.json.JsonMapper;

/** Approvals, the console, stored policies and reload, on both stacks. */
@ParameterizedClass
@EnumSource(Stack.class)
@ExtendWith(LoopWatch.class)
class OperationsTests {

  private static final String YAML =
      """
      spring.datasource.generate-unique-name: true
      policy:
        console.enabled: true
        repository: {enabled: true, may-grant: /users/**}
        reload: {enabled: true, poll-interval: 20ms, quiet-period: 20ms}
        locations: "file:%s"
        approvals.wait: 15s
        policies:
          - id: shop
            statements:
              - {action: [/policy/**, /refunds/*], condition: authenticated}
              - {action: ["approval:*", "console:*"], condition: hasRole('MANAGER')}
        tools.policies: [{id: payments, default: require_approval}]
      """;

  private static Path file;
  private static Server server;

  @Parameter Stack stack;

  @BeforeParameterizedClassInvocation
  static void start(Stack stack) throws IOException {
    file =
        Files.move(
            Server.file("{id: file, statements: [{action: /office}]}"),
            Files.createTempDirectory(Path.of("target"), "policies").resolve("file.yml"));
    server = Server.start(stack, YAML.formatted(file.toAbsolutePath()), Shop.class, Refunds.class);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    server.close();
  }

  @Test
  void aCallWaitsForItsApprovalAndThenRuns() {
    CompletableFuture<HttpResponse<String>> refund =
        Server.sendAsync(server.request("ann", "/refunds/5"));
    String answer = "/policy/approvals/" + pending(1).getFirst() + "/approve";
    String json = "application/json";

    assertThat(server.status("ann", "/policy/approvals")).isEqualTo(403);
    assertThat(server.post("ann", answer, json, "{}").statusCode()).isEqualTo(403);
    assertThat(server.post("manager", answer, json, "{}", "Cookie", "a=b").statusCode())
        .as("no token")
        .isIn(401, 403);
    assertThat(server.post("manager", answer, json, "{").statusCode()).isEqualTo(400);
    assertThat(refund).isNotDone();

    assertThat(server.post("manager", answer, json, "{\"comment\": \"Fine\"}").body())
        .contains("Fine");
    assertThat(refund.join().body()).isEqualTo("refunded 5");
    assertThat(server.post("manager", answer, json, "").statusCode()).isEqualTo(409);
    assertThat(server.status("manager", "/policy/approvals/none")).isEqualTo(404);
  }

  @Test
  void waitingHoldsNoThreadAndEndsWithItsSubscriber() {
    int threads = ManagementFactory.getThreadMXBean().getThreadCount();
    List<Disposable> calls =
        IntStream.range(0, 30)
            .mapToObj(i ->
                server
                    .bean(Refunds.class)
                    .refund(i)
                    .contextWrite(
                        Context.of(PolicyScope.class, PolicyScope.current().withSender("job" + i)))
                    .subscribeOn(Schedulers.parallel())
                    .subscribe())
            .toList();
    List<String> ids = pending(30);
    assertThat(calls).noneMatch(Disposable::isDisposed);
    assertThat(ManagementFactory.getThreadMXBean().getThreadCount()).isLessThan(threads + 20);

    calls.forEach(Disposable::dispose);
    for (String id : ids) {
      server.post(
          "manager",
          "/policy/approvals/" + id + "/approve",
          "application/x-www-form-urlencoded",
          "comment=Late");
    }
    // A call that was still waiting would have spent its approval by its next poll.
    Mono.delay(Duration.ofMillis(600)).block();
    assertThat(server.get("manager", "/policy/approvals?status=approved&size=100").body())
        .contains(ids)
        .contains("Late");
  }

  @Test
  void theConsoleServesThoseWhoMayReadIt() {
    String[] own = {"X-Requested-With", "XMLHttpRequest"};
    HttpResponse<String> page = server.get("manager", "/policy/console");
    assertThat(page.body()).contains("main.js");
    assertThat(page.headers().firstValue("Content-Security-Policy")).isPresent();
    assertThat(server.get("manager", "/policy/console/api/session", own).body())
        .contains("manager", "_csrf");
    assertThat(server.get("manager", "/policy/console/api/access?roles=", own).body())
        .contains("/refunds/{amount}");

    assertThat(server.status(null, "/policy/console")).isEqualTo(401);
    assertThat(server.status("manager", "/policy/console/api/session")).isEqualTo(403);
    assertThat(
            server.status(
                "manager",
                "/policy/console/api/session",
                own[0],
                own[1],
                "Sec-Fetch-Site",
                "cross-site"))
        .isEqualTo(403);
    HttpResponse<String> refused = server.get("ann", "/policy/console");
    assertThat(refused.statusCode()).isEqualTo(403);
    assertThat(refused.body()).contains("You may not use the console");
  }

  @Test
  void aStoredPolicyAndAChangedFileComeIntoForce() throws IOException {
    assertThat(server.status("ann", "/users/ann")).isEqualTo(403);
    server
        .bean(PolicyRepository.class)
        .save(
            PolicyPrincipal.DEFAULT_TENANT,
            "users",
            "{id: users, tenantId: '(0)', statements: [{action: /users/*}]}",
            PolicyRepository.NEW,
            "test");
    assertThat(server.status("ann", "/users/ann")).isEqualTo(200);

    assertThat(server.status("ann", "/hello")).isEqualTo(403);
    Files.writeString(file, "{id: file, statements: [{action: GET /hello}]}");
    await().until(() -> server.status("ann", "/hello") == 200);
  }

  static List<String> pending(Server server, int count) {
    return await()
        .until(
            () ->
                JsonMapper.shared()
                    .readTree(server.get("manager", "/policy/approvals?size=100").body())
                    .path("content")
                    .valueStream()
                    .map(request -> request.path("id").asString())
                    .toList(),
            ids -> ids.size() == count);
  }

  private static List<String> pending(int count) {
    return pending(server, count);
  }

  @RestController
  static class Refunds {
    @GetMapping("/refunds/{amount}")
    @PolicyCheck
    Mono<String> refund(@PathVariable int amount) {
      return Mono.just("refunded " + amount);
    }
  }
}
