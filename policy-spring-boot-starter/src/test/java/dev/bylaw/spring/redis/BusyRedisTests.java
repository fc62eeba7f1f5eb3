package dev.bylaw.spring.redis;

import static dev.bylaw.spring.cluster.Races.race;
import static dev.bylaw.spring.redis.Application.LENIENT;
import static dev.bylaw.spring.redis.Application.STRICT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Redis;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many calls for one key, with a healthy Redis some way off. */
@NeedsServers
class BusyRedisTests {
  @AutoClose private final Redis redis = new Redis();
  @AutoClose private final Relay relay = new Relay(redis.port, Duration.ofMillis(4));

  BusyRedisTests() throws Exception {}

  @ParameterizedTest
  @CsvSource({"lettuce, false", "lettuce, true", "jedis, false", "jedis, true"})
  void threeInstancesLetExactlyTheLimitThrough(String client, boolean strict) throws Exception {
    Action action = strict ? STRICT : LENIENT;
    try (Application first = start(5_000, client);
        Application second = start(5_000, client);
        Application third = start(5_000, client)) {
      List<Application> all = List.of(first, second, third);

      assertThat(sum(race(10, i -> all.get(i % 3).allowed(400, action, "ann")))).isEqualTo(4_000);
      assertThat(sum(race(10, i -> all.get(i % 3).allowed(400, action, "ann")))).isEqualTo(1_000);
      assertThat(all).allMatch(instance -> instance.fallbacks() == 0);
      // One for each call and a few probes: none is repeated because another instance came first.
      assertThat(redis.command("INFO", "commandstats")).containsPattern("eval:calls=80\\d\\d,");
    }
  }

  @Test
  void aTakeIsOneCommandEvenWithoutTheScriptCache() throws Exception {
    try (Application application = start(5, "lettuce")) {
      redis.command("SCRIPT", "FLUSH");
      redis.command("CONFIG", "SET", "slowlog-log-slower-than", "0");

      assertThat(application.allowed(1, STRICT, "ann")).isOne();

      // The script's own GET and SET are logged too.
      List<String> words = redis.command("SLOWLOG", "GET", "-1").lines().toList();
      assertThat(words).filteredOn(word -> word.startsWith("bylaw:v2:")).hasSize(3);
      assertThat(words).contains("EVAL", "GET", "SET");
    }
  }

  /** Eight at a time and 100 ms each, the last of these calls waits for more than the timeout. */
  @Test
  void aQueueInThisInstanceIsNoOutage() {
    try (Application application = start(150, "jedis")) {
      relay.delay = Duration.ofMillis(100);

      assertThat(sum(race(200, i -> application.allowed(1, STRICT, "ann")))).isEqualTo(150);
      assertThat(application.fallbacks()).isZero();
    }
  }

  @Test
  void aRedisThatIsSlowerThanTheTimeoutIsAnOutageUntilItIsQuickAgain() {
    try (Application application = start(5, "lettuce")) {
      relay.delay = Duration.ofMillis(2_800);

      assertThat(sum(race(300, i -> application.allowed(1, LENIENT, "ann")))).isEqualTo(5);
      assertThat(application.fallbacks()).isEqualTo(300);
      assertThat(application.health().getDetails().toString()).contains("No answer within 2000 ms");

      relay.delay = Duration.ZERO;
      assertThat(application.awaitHealth("UP").allowed(9, STRICT, "ann")).isEqualTo(5);
    }
  }

  private Application start(int permits, String client) {
    return new Application(
            permits,
            "spring.data.redis.port=" + relay.port(),
            "spring.data.redis.client-type=" + client)
        .awaitHealth("UP");
  }

  private static int sum(List<Integer> counts) {
    return counts.stream().mapToInt(Integer::intValue).sum();
  }
}
