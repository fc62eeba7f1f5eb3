package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.cluster.Client.Reply;
import dev.bylaw.spring.cluster.Instance;
import dev.bylaw.spring.cluster.Shop;
import dev.bylaw.spring.jdbc.Database;
import dev.bylaw.spring.jdbc.InitializeSchema;
import dev.bylaw.spring.jdbc.JdbcApprovalStore;
import dev.bylaw.spring.jdbc.Pools;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One sender or tenant does its worst to an instance that has a heap of 256 MB. */
class ApprovalFloodTests {
  private static final int MILLION = 1_000_000;
  private static final String REASONS = "--policy.expose-reasons=true";

  @AutoClose("shutdownNow")
  private final ExecutorService callers = Executors.newCachedThreadPool();

  @Test
  void hugeCallsAreRefusedAndThoseAlreadyStoredAreListedAndRunOnce(@TempDir Path folder)
      throws Exception {
    String url = "jdbc:h2:file:" + folder.resolve("shop");
    String newest = storeHugeCalls(url);
    try (Instance shop = new Instance("--spring.datasource.url=" + url, REASONS)) {
      shop.awaitStarted();

      assertThat(shop.get("intern@acme", "/shop/ship/objects/" + MILLION).body())
          .contains(
              "cannot be put up for approval: 'parcels' makes the call hold more than 100,000 values");
      String small = shop.get("intern@acme", "/shop/refund/1").approvalId();

      assertThat(list(shop, "intern@acme", 0))
          .as("who may read only its own")
          .containsExactly(small);
      assertThat(list(shop, "manager@acme", 0)).containsExactly(small);
      JsonNode second = shop.get("manager@acme", "/policy/approvals?size=100&page=1").json();
      assertThat(second.at("/content/0/id").asString()).isEqualTo(newest);
      assertThat(second.at("/content/0/call/arguments/parcels").size()).isEqualTo(MILLION);
      assertThat(second.path("hasNext").asBoolean()).isTrue();
      assertThat(list(shop, "manager@acme", 20)).hasSize(1);
      assertThat(list(shop, "manager@acme", 21)).isEmpty();

      approve(shop, "manager@acme", newest);
      assertThat(shop.get("support@acme", "/shop/ship/objects/" + MILLION).status()).isEqualTo(200);
      assertThat(shop.get("support@acme", "/shop/ship/objects/" + MILLION).status()).isEqualTo(403);

      assertTwelveSendersFillOnlyTheirTenant(shop);
    }
  }

  @Test
  void theSendersOfOneTenantDoNotFillTheMemoryStoreForOthers() throws Exception {
    try (Instance shop = new Instance("--policy.approvals.store=memory", REASONS)) {
      shop.awaitStarted();

      assertTwelveSendersFillOnlyTheirTenant(shop);
    }
  }

  @Test
  void fewCallsWaitAndShutdownAnswersThemWithTheirId() throws Exception {
    try (Instance shop = new Instance("--policy.approvals.wait=10m")) {
      shop.awaitStarted();
      List<Future<Reply>> flood =
          IntStream.range(0, 250)
              .mapToObj(i -> callers.submit(() -> shop.get("support@acme", "/shop/refund/50")))
              .toList();
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> flood.stream().filter(Future::isDone).count() == 245);

      Future<Reply> other = callers.submit(() -> shop.get("support@globex", "/shop/refund/50"));
      await().until(() -> !list(shop, "manager@globex", 0).isEmpty());
      approve(shop, "manager@globex", list(shop, "manager@globex", 0).get(0));
      assertThat(other.get().status()).isEqualTo(200);

      String id = list(shop, "manager@acme", 0).get(0);
      shop.terminate();
      List<Reply> replies = new ArrayList<>();
      for (Future<Reply> reply : flood) {
        replies.add(reply.get());
      }
      assertThat(replies).extracting(Reply::approvalId).containsOnly(id);
      assertThat(replies)
          .filteredOn(reply -> reply.body().contains("too many calls are waiting"))
          .hasSize(245);
    }
  }

  private static void assertTwelveSendersFillOnlyTheirTenant(Instance shop) throws Exception {
    Reply last = null;
    for (int call = 0; call < 36; call++) {
      last = shop.get("s" + call % 12 + "@greedy", "/shop/ship/text/" + (MILLION + call));
    }

    assertThat(last.body()).contains("the tenant has used its share of the store");
    assertThat(shop.get("support@modest", "/shop/ship/text/" + MILLION).approvalId()).isNotEmpty();
    assertThat(list(shop, "manager@greedy", 0)).hasSize(2);
  }

  /** Stores twenty calls as a store without limits did, and returns the id of the newest. */
  private static String storeHugeCalls(String url) {
    Map<String, Object> arguments = Map.of("parcels", Collections.nCopies(MILLION, Map.of()));
    RequestedCall shown =
        new RequestedCall("ship", null, arguments, "support@acme", "default", "http");
    CallIdentity bound =
        Requests.identify(
            Shop.principal("support@acme"),
            ToolCall.of("default", "ship", new ToolCall.Sender("http", "support@acme"))
                .withArguments(arguments));
    CallIdentity call = new CallIdentity(bound.digest(), bound.sender(), "acme", () -> shown);
    try (JdbcApprovalStore store =
        JdbcApprovalStore.open(
            new Database(Pools.of(url), "test", null, false),
            InitializeSchema.ALWAYS,
            Long.MAX_VALUE,
            true)) {
      ApprovalRequest request = null;
      for (int age = 19; age >= 0; age--) {
        Instant at = Instant.now().minusSeconds(age);
        request = Requests.pending(call, null, at, at.plusSeconds(3_600));
        store.queue(request, age == 0 ? call.digest() : "other-" + age, call.sender(), 20);
      }
      return request.id();
    }
  }

  private static List<String> list(Instance shop, String user, int page) throws Exception {
    Reply reply = shop.get(user, "/policy/approvals?size=100&page=" + page);
    assertThat(reply.status()).isEqualTo(200);
    return reply.json().path("content").valueStream().map(it -> it.path("id").asString()).toList();
  }

  private static void approve(Instance shop, String user, String id) throws Exception {
    assertThat(shop.client.post(user, "/policy/approvals/" + id + "/approve", "").status())
        .isEqualTo(200);
  }
}
