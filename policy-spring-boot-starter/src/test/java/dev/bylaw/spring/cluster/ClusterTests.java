package dev.bylaw.spring.cluster;

import static dev.bylaw.spring.cluster.Races.race;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.spring.cluster.Client.Reply;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three JVMs on one PostgreSQL and one Redis. */
@NeedsServers
class ClusterTests {
  private static final String LIMITS = "policyRateLimits";
  private static final String STORED = "storedPolicies";
  private static final int PERMITS = 10;

  @AutoClose private static Postgres postgres;
  @AutoClose private static Redis redis;
  @AutoClose private static Instance first;
  @AutoClose private static Instance second;
  @AutoClose private static Instance third;
  private static List<Instance> all;

  /** They start together on an empty database, while Redis takes connections but never answers. */
  @BeforeAll
  static void start() throws Exception {
    postgres = new Postgres();
    redis = new Redis();
    redis.freeze(true);
    first = new Instance(postgres, redis);
    second = new Instance(postgres, redis);
    third = new Instance(postgres, redis);
    all = List.of(first, second, third);
    all.forEach(Instance::awaitStarted);
    first.awaitHealth(LIMITS, "DEGRADED");
    redis.freeze(false);
  }

  @BeforeEach
  void awaitHealthy() {
    for (Instance instance : all) {
      instance.awaitHealth(LIMITS, "UP");
      instance.awaitHealth(STORED, "UP");
    }
  }

  @Test
  void instancesShareOneLimitUnderRaces() {
    assertThat(allowed(30, all, "/limited/shared")).isEqualTo(PERMITS);
  }

  @Test
  void keysAreShortAndExpire() throws Exception {
    assertThat(allowed(1, all, "/limited/" + "k".repeat(4_000))).isOne();

    List<String> keys = redis.command("KEYS", "bylaw:*:*").lines().toList();
    assertThat(keys).isNotEmpty();
    for (String key : keys) {
      assertThat(key).hasSizeLessThan(150);
      assertThat(Long.parseLong(redis.command("TTL", key))).isBetween(1L, 86_410L);
    }
  }

  @Test
  void callsWithoutALimiterNeverTouchRedis() throws Exception {
    redis.command("CONFIG", "RESETSTAT");

    assertThat(allowed(9, all, "/shop/open")).isEqualTo(9);

    assertThat(redis.command("INFO", "commandstats")).doesNotContain("cmdstat_get", "cmdstat_eval");
  }

  @Test
  void whileRedisIsSilentAnInstanceKeepsItsOwnLimit() throws Exception {
    assertThat(allowed(4, List.of(first), "/limited/silent")).isEqualTo(4);
    redis.freeze(true);
    try {
      assertThat(allowed(20, List.of(first), "/limited/silent")).isEqualTo(PERMITS - 4);

      first.awaitHealth(LIMITS, "DEGRADED");
      assertThat(first.get("admin@ops", "/actuator/health").status()).isEqualTo(200);
      Reply fallbacks = first.get("admin@ops", "/actuator/metrics/policy.ratelimit.fallbacks");
      assertThat(fallbacks.json().at("/measurements/0/value").asDouble()).isGreaterThan(19);
    } finally {
      redis.freeze(false);
    }
  }

  @Test
  void limitsAreSharedAgainAfterRedisRestarts() throws Exception {
    redis.close();
    all.forEach(instance -> instance.awaitHealth(LIMITS, "DEGRADED"));
    assertThat(allowed(15, List.of(second), "/limited/down")).isEqualTo(PERMITS);

    redis.start();
    awaitHealthy();

    assertThat(allowed(30, all, "/limited/again")).isEqualTo(PERMITS);
  }

  @Test
  void aStoredPolicyReachesEveryInstanceAndServesWhileTheDatabaseIsDown() throws Exception {
    allowReports(first, "acme");
    awaitReports("acme");
    assertThat(third.get("staff@globex", "/reports").status()).isEqualTo(403);

    postgres.crash();
    try {
      second.awaitHealth(STORED, "DEGRADED");
      assertThat(second.get("staff@acme", "/reports").status()).isEqualTo(200);
      assertThat(second.get("staff@acme", "/shop/refund/1").status()).isEqualTo(403);
    } finally {
      postgres.start();
    }
    awaitHealthy();

    allowReports(second, "globex");
    awaitReports("globex");
  }

  @Test
  void anApprovalIsUsedOnceThoughInstancesAreKilledAndTheDatabaseCrashes() throws Exception {
    String id = first.get("support@shop", "/shop/refund/50").approvalId();
    first.close();
    String path = "/policy/approvals/" + id;
    assertThat(second.client.post("manager@shop", path + "/approve", "").status()).isEqualTo(200);
    first.start();
    restartDatabase(List.of(second, third), path);

    List<Integer> statuses =
        race(16, i -> all.get(1 + i % 2).get("support@shop", "/shop/refund/50").status());
    assertThat(statuses).containsOnlyOnce(200).containsOnly(200, 403);

    first.awaitStarted();
    restartDatabase(all, path);
    assertThat(first.get("manager@shop", path).json().path("status").asString()).isEqualTo("USED");
    assertThat(first.get("support@shop", "/shop/refund/50").approvalId()).isNotEqualTo(id);
  }

  private static void restartDatabase(List<Instance> users, String path) throws Exception {
    postgres.crash();
    postgres.start();
    for (Instance instance : users) {
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> instance.get("manager@shop", path).status() == 200);
    }
  }

  private static void allowReports(Instance instance, String tenant) throws Exception {
    String text = "{id: own, tenantId: %s, statements: [{action: /reports}]}".formatted(tenant);
    String path = "/shop/policy/" + tenant + "/own?text=" + URLEncoder.encode(text, UTF_8);
    assertThat(instance.get("admin@ops", path).status()).isEqualTo(200);
  }

  private static void awaitReports(String tenant) {
    for (Instance instance : all) {
      await().until(() -> instance.get("staff@" + tenant, "/reports").status() == 200);
    }
  }

  /** Makes the calls at once, on the instances in turn, and counts those allowed. */
  private static int allowed(int calls, List<Instance> instances, String path) {
    List<Integer> statuses =
        race(calls, i -> instances.get(i % instances.size()).get("staff@shop", path).status());
    assertThat(statuses).isSubsetOf(200, 429);
    return Collections.frequency(statuses, 200);
  }
}
