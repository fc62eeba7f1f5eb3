package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.PolicyExtension;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.redis.RedisRateLimitStore;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.NonBlocking;
import reactor.core.scheduler.Schedulers;

/** Where decisions are made. {@link LoopWatch} fails each test in which an event loop blocks. */
@ExtendWith(LoopWatch.class)
class EventLoopTests {

  private static final String YAML =
      """
      policy.policies:
        - id: shop
          statements:
            - action: [GET /hello, /quotes/**, /later/*, /docs/*]
            - {action: [GET /limited, "order:quote", "doc:read"], condition: %s}
      """;

  @Test
  void theWatchSeesABlockedLoop() {
    Mono.fromRunnable(EventLoopTests::nap).subscribeOn(Schedulers.parallel()).block();
    assertThat(LoopWatch.take()).isNotEmpty();
  }

  @Test
  void withoutAStoreEveryDecisionStaysOnTheLoop() {
    try (Server server =
        Server.start(
            Stack.REACTIVE, YAML.formatted("{rateLimiter: {permitsPerSecond: 100}}"), Shop.class)) {
      for (String path : List.of("/hello", "/limited", "/quotes/1", "/later/ann", "/admin")) {
        server.get(null, path);
        assertThat(server.audit().lastThread()).as(path).isInstanceOf(NonBlocking.class);
      }
    }
  }

  @Test
  void onlyTheDecisionsThatMeetAnExtensionLeaveIt() {
    try (Server server =
        Server.start(Stack.REACTIVE, YAML.formatted("slow()"), Shop.class, Slow.class)) {
      assertLeavesTheLoopOnlyWhereNeeded(server);
      assertThat(server.bean(Slow.class).calls).as("once for each").hasValue(3);
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "BYLAW_CLUSTER_TESTS", matches = "true")
  void onlyTheDecisionsThatMeetALimiterInRedisLeaveIt() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process redis =
        new ProcessBuilder("redis-server", "--bind", "127.0.0.1", "--port", "" + port, "--save", "")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    String yaml =
        YAML.formatted("{redisRateLimiter: {permitsPerSecond: 0.001, burst: 3}}")
            + "policy.rate-limit: {store: redis, timeout: 5s}\nspring.data.redis: {host: 127.0.0.1, port: %d}"
                .formatted(port);
    try (Server server = Server.start(Stack.REACTIVE, yaml, Shop.class)) {
      RedisRateLimitStore store = server.bean(RedisRateLimitStore.class);
      await().until(() -> store.failure() == null);
      assertLeavesTheLoopOnlyWhereNeeded(server);
      assertThat(server.status(null, "/limited")).isEqualTo(429);
      assertThat(store.fallbacks()).isZero();
    } finally {
      redis.destroyForcibly().waitFor();
    }
  }

  @Test
  void theConsoleMayMeetAnExtensionWhileItExplainsARefusal() {
    String yaml =
        YAML.formatted("slow()")
            + "      - {action: GET /limited, effect: deny}\npolicy.console.enabled: true";
    try (Server server = Server.start(Stack.REACTIVE, yaml, Shop.class, Slow.class)) {
      assertThat(server.status("ann", "/limited")).isEqualTo(403);
      assertThat(server.audit().lastThread().isVirtual()).isTrue();
    }
  }

  @Test
  void anApplicationsOwnSinkMayBlock() {
    try (Server server =
        Server.start(Stack.REACTIVE, YAML.formatted("'true'"), Shop.class, SlowSink.class)) {
      for (String path : List.of("/hello", "/quotes/1", "/later/ann")) {
        assertThat(server.status(null, path)).isEqualTo(200);
        assertThat(server.audit().lastThread().isVirtual()).as(path).isTrue();
      }
    }
  }

  @Test
  void aHandlerOnBootsBlockingExecutorStaysThereAndKnowsItsCaller() {
    String yaml = YAML.formatted("hasRole('ANN')") + "spring.threads.virtual.enabled: true";
    try (Server server = Server.start(Stack.REACTIVE, yaml, Shop.class)) {
      assertThat(server.status("bob", "/quotes/1")).isEqualTo(403);
      assertThat(server.status("ann", "/quotes/1")).isEqualTo(200);
      assertThat(server.audit().lastThread().getName()).startsWith("task-");
    }
  }

  private static void assertLeavesTheLoopOnlyWhereNeeded(Server server) {
    assertThat(server.status(null, "/hello")).isEqualTo(200);
    assertThat(server.audit().lastThread()).isInstanceOf(NonBlocking.class);
    for (String path : List.of("/limited", "/quotes/1", "/later/ann")) {
      assertThat(server.status(null, path)).as(path).isEqualTo(200);
      assertThat(server.audit().lastThread().isVirtual()).as(path).isTrue();
    }
  }

  private static void nap() {
    LockSupport.parkNanos(1_000_000);
  }

  static class Slow implements PolicyExtension {

    final AtomicInteger calls = new AtomicInteger();

    @Override
    public void register(Registry registry) {
      registry.function(
          "slow",
          0,
          (PolicyExtension.Context context, List<Object> _) -> {
            nap();
            return context.isTrial() || calls.incrementAndGet() > 0;
          });
    }
  }

  static class SlowSink implements AuditSink {
    @Override
    public void record(AuditRecord record) {
      nap();
    }
  }
}
