package dev.bylaw.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.approval.ApprovalEvent;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.event.EventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A real server that gives each request a virtual thread. Handlers answer with their thread. */
@EnabledForJreRange(min = JRE.JAVA_21)
class VirtualThreadsTests {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  private static TestServer server;

  @BeforeAll
  static void start() {
    server =
        TestServer.start(
            """
            spring.threads.virtual.enabled: true
            policy:
              approvals: {store: memory, wait: 60s}
              policies:
                - id: shop
                  statements:
                    - action: [/export, /refund]
                    - {action: [/admin, "approval:*"], condition: hasRole('ADMIN')}
                    - {action: /limited, condition: {rateLimiter: {permits: 10, per: 1d}}}
              tools.policies:
                - id: tools
                  rules:
                    - {id: export, match: {toolName: export, senderIds: admin}, action: allow}
                    - {id: refund, match: {toolName: refund}, action: allow}
                    - {id: four-eyes, match: {toolName: refund}, action: require_approval}
            """,
            Handlers.class,
            Requested.class);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void aRequestIsDecided() {
    assertThat(server.get("admin", "/admin").body()).startsWith("VirtualThread");
    assertThat(server.status("customer", "/admin")).isEqualTo(403);
    assertThat(server.status(null, "/admin")).isEqualTo(401);
  }

  @Test
  void aCheckedMethodKnowsItsCaller() {
    assertThat(server.get("admin", "/export").body()).startsWith("VirtualThread");
    assertThat(server.status("customer", "/export")).isEqualTo(403);
  }

  @Test
  void aLimiterCountsConcurrentRequestsExactly() {
    List<Integer> statuses =
        atOnce(Stream.generate(() -> "customer").limit(50), "/limited").stream()
            .map(answer -> answer.join().statusCode())
            .toList();

    assertThat(statuses).containsOnly(200, 429).filteredOn(status -> status == 200).hasSize(10);
  }

  /** More calls wait than there are carrier threads, so none of them may hold on to its carrier. */
  @Test
  void callsThatWaitForApprovalLetOthersRunAndGoOnWhenApproved() {
    int calls = Runtime.getRuntime().availableProcessors() + 1;
    Approvals approvals = server.bean(Approvals.class);
    PolicyScope admin =
        PolicyScope.current().withSender(PolicyPrincipal.builder("admin").roles("ADMIN").build());

    var answers = atOnce(Stream.iterate(1, n -> n + 1).limit(calls).map(n -> "c" + n), "/refund");
    await()
        .atMost(Duration.ofSeconds(50))
        .until(() -> server.bean(Requested.class).ids.size() == calls);

    assertThat(server.status("admin", "/admin")).isEqualTo(200);
    assertThat(answers).noneMatch(CompletableFuture::isDone);

    admin.run(() -> server.bean(Requested.class).ids.forEach(id -> approvals.approve(id, null)));

    assertThat(answers)
        .allSatisfy(answer -> assertThat(answer.join().body()).startsWith("VirtualThread"));
  }

  private static List<CompletableFuture<HttpResponse<String>>> atOnce(
      Stream<String> users, String path) {
    return users
        .map(user -> server.request(user, path).build())
        .map(request -> CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
        .toList();
  }

  static class Requested {
    final List<String> ids = new CopyOnWriteArrayList<>();

    @EventListener
    void on(ApprovalEvent.Requested event) {
      ids.add(event.request().id());
    }
  }

  @RestController
  @ImportAutoConfiguration(ApprovalAutoConfiguration.class)
  static class Handlers {
    @GetMapping({"/admin", "/limited"})
    String thread() {
      return Thread.currentThread().toString();
    }

    @PolicyCheck
    @GetMapping("/export")
    String export() {
      return thread();
    }

    @PolicyCheck
    @GetMapping("/refund")
    String refund() {
      return thread();
    }
  }
}
