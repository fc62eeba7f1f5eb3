package dev.bylaw.spring.cluster;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.cluster.Client.Reply;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three JVMs on one Redis. */
@NeedsServers
class SharedLimitTests {
  private static final String LIMITS = "policyRateLimits";
  private static final String DATABASE = "3";
  private static final int PERMITS = 10;

  @AutoClose private static Redis redis;
  @AutoClose private static Instance first;
  @AutoClose private static Instance second;
  @AutoClose private static Instance third;
  private static List<Instance> all;

  /** They start while Redis takes connections but never answers. */
  @BeforeAll
  static void start() throws Exception {
    redis = new Redis("slowlog-log-slower-than 0");
    redis.freeze(true);
    first = instance();
    second = instance();
    third = instance();
    all = List.of(first, second, third);
    all.forEach(Instance::awaitStarted);
    first.awaitHealth(LIMITS, "DEGRADED");
    redis.freeze(false);
  }

  private static Instance instance() throws Exception {
    return new Instance(
        "--spring.data.redis.host=" + Processes.LOOPBACK,
        "--spring.data.redis.port=" + redis.port,
        "--spring.data.redis.password=" + Redis.PASSWORD,
        "--spring.data.redis.database=" + DATABASE,
        "--policy.rate-limit.store=redis",
        // A busy build machine must not be taken for an outage.
        "--policy.rate-limit.timeout=3s");
  }

  @BeforeEach
  void awaitHealthy() {
    for (Instance instance : all) {
      instance.awaitHealth(LIMITS, "UP");
    }
  }

  @Test
  void instancesShareOneLimitUnderRaces() {
    assertThat(allowed(30, all, "/limited/shared")).isEqualTo(PERMITS);
  }

  @Test
  void keysAreShortAndExpire() throws Exception {
    assertThat(allowed(1, all, "/limited/" + "k".repeat(4_000))).isOne();

    List<String> keys = buckets();
    assertThat(keys).isNotEmpty();
    for (String key : keys) {
      assertThat(key).hasSizeLessThan(150);
      assertThat(Long.parseLong(redis.command("-n", DATABASE, "TTL", key))).isBetween(1L, 86_402L);
    }
  }

  @Test
  void callsWithoutALimiterNeverTouchRedis() throws Exception {
    redis.command("SLOWLOG", "RESET");

    assertThat(allowed(9, all, "/shop/open")).isEqualTo(9);

    assertThat(redis.command("SLOWLOG", "GET", "-1")).doesNotContain("bylaw:v2:");
    allowed(1, all, "/limited/logged");
    assertThat(redis.command("SLOWLOG", "GET", "-1")).contains("bylaw:v2:");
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

  private static List<String> buckets() throws Exception {
    return redis.command("-n", DATABASE, "KEYS", "bylaw:v2:*").lines().toList();
  }

  /** Makes the calls at once, on the instances in turn, and counts those allowed. */
  private static int allowed(int calls, List<Instance> instances, String path) {
    List<Integer> statuses =
        race(calls, i -> instances.get(i % instances.size()).get("staff@shop", path).status());
    assertThat(statuses).isSubsetOf(200, 429);
    return Collections.frequency(statuses, 200);
  }
}
