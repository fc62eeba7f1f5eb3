package dev.bylaw.spring.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.RateLimitStore.Buckets;
import dev.bylaw.RateLimitStore.Limit;
import dev.bylaw.load.LocalRateLimitStore;
import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Redis;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script on a real server. */
@NeedsServers
class BucketScriptTests {
  /** Gives the script the test's clock, under which no key may expire. */
  private static final String WITH_CLOCK =
      """
      local redis = {pcall = redis.pcall, call = function(command, key, value)
        return command == 'TIME' and {ARGV[6], ARGV[7]} or redis.call(command, key, value)
      end}
      """;

  private static final Limit HOURLY = new Limit("id", 2, 1, Duration.ofHours(1), false);

  @AutoClose private final Redis redis = new Redis();

  @AutoClose
  private final RedisClient client =
      RedisClient.create("redis://" + Redis.PASSWORD + "@" + redis.address());

  private final RedisCommands<String, String> commands = client.connect().sync();
  private Instant now = Instant.parse("2030-01-01T00:00:00.999999Z");

  BucketScriptTests() throws Exception {}

  @ParameterizedTest
  @CsvSource({
    "1, 1, PT0.001S",
    "3, 3, PT1S",
    "5, 999999999, PT1S",
    "2147483647, 7, PT1S",
    "7, 7, P36500D",
    "1, 1, P36500D",
    "4, 123456789, P36499DT0.001S",
    "3, 999999999999999999, PT1000000000S"
  })
  void everyWaitIsThatOfALocalBucketToTheNanosecond(long capacity, long permits, Duration period) {
    Limit limit = new Limit("id", capacity, permits, period, false);
    Buckets local = new LocalRateLimitStore(() -> now).buckets(limit);
    Random random = new Random(permits);
    Instant end = now.plus(Duration.ofDays(36_500));
    for (int step = 0; step < 300; step++) {
      assertThat(atNow(BucketScript.peek(limit))).as("at %s", now).isEqualTo(local.peek("key"));
      Duration wait = atNow(BucketScript.take(limit));
      assertThat(wait).as("at %s", now).isEqualTo(local.take("key"));

      // To just before the next permit, to just after it, or part of the way.
      Duration pause =
          switch (random.nextInt(5)) {
            case 0 -> wait;
            case 1 -> wait.plusNanos(999);
            case 2 -> wait.dividedBy(1 + random.nextInt(9));
            case 3 -> Duration.ofNanos(random.nextInt(2_000_000_000));
            default -> Duration.ZERO;
          };
      Instant next = now.plus(pause).truncatedTo(ChronoUnit.MICROS);
      now = next.isBefore(end) ? next : now;
    }
  }

  @Test
  void aClockThatGoesBackNeitherFillsNorEmptiesABucket() {
    BucketScript take = BucketScript.take(HOURLY);
    atNow(take);
    now = now.minus(Duration.ofDays(1));
    assertThat(atNow(take)).isZero();

    now = now.minus(Duration.ofDays(1));
    assertThat(atNow(take)).hasHours(1);
    now = now.plus(Duration.ofHours(1));
    assertThat(atNow(take)).isZero();
  }

  @Test
  void aPeekLeavesNoKeyAndAKeyLastsUntilItsBucketIsFull() {
    Limit century = new Limit("id", 1, 1, Duration.ofDays(36_500), false);
    assertThat(run(new String(BucketScript.SOURCE, UTF_8), BucketScript.peek(century))).isZero();
    assertThat(commands.dbsize()).isZero();

    run(new String(BucketScript.SOURCE, UTF_8), BucketScript.take(century));

    long written = Long.parseLong(commands.get("key").split(" ", -1)[0]) / 1_000;
    assertThat(commands.pexpiretime("key") - written - century.period().toMillis())
        .isBetween(0L, 60_000L);
  }

  @Test
  void whatElseAKeyHoldsIsNoError() {
    commands.set("key", "\0\1 other");
    assertThat(atNow(BucketScript.take(HOURLY))).isZero();

    commands.del("key");
    commands.lpush("key", "other");
    assertThat(atNow(BucketScript.take(HOURLY))).isZero();
    assertThat(atNow(BucketScript.take(HOURLY))).isZero();
    assertThat(atNow(BucketScript.take(HOURLY))).hasHours(1);
  }

  /** Instances of 0.1.0 would take a value that they cannot read for an outage. */
  @Test
  void theKeysOfTheFirstReleaseAreLeftAlone() {
    try (Application application = new Application(5, "spring.data.redis.port=" + redis.port)) {
      application.awaitHealth("UP").allows(Application.STRICT, "ann");

      assertThat(commands.keys("*"))
          .anyMatch(key -> key.startsWith("bylaw:v2:"))
          .noneMatch(key -> key.matches("bylaw:(probe|\\p{XDigit}+:\\p{XDigit}{64})"));
    }
  }

  private Duration atNow(BucketScript script) {
    return run(
        WITH_CLOCK + new String(BucketScript.SOURCE, UTF_8),
        script,
        "" + now.getEpochSecond(),
        "" + now.getNano() / 1_000);
  }

  private Duration run(String source, BucketScript script, String... clock) {
    String[] arguments =
        Stream.concat(
                Stream.of(script.arguments()).map(bytes -> new String(bytes, UTF_8)),
                Stream.of(clock))
            .toArray(String[]::new);
    List<Long> reply =
        commands.eval(source, ScriptOutputType.MULTI, new String[] {"key"}, arguments);
    return BucketScript.waitOf(reply);
  }
}
