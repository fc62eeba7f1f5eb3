package dev.bylaw.spring.redis;

import static dev.bylaw.spring.cluster.Races.race;

import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Redis;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints the figures of docs/rate-limits.md. Its name keeps it out of the ordinary test run. */
@NeedsServers
class TakeMeasurement {
  private static final Duration RUN = Duration.ofSeconds(4);

  @ParameterizedTest
  @CsvSource({"0, 1, 1", "0, 96, 1", "0, 96, 96", "4, 96, 1", "4, 96, 96"})
  void measure(int delayMillis, int threads, int keys) throws Exception {
    try (Redis redis = new Redis();
        Relay relay = new Relay(redis.port, Duration.ofMillis(delayMillis))) {
      String[] settings = {
        "spring.data.redis.port=" + (delayMillis == 0 ? redis.port : relay.port()),
        "policy.rate-limit.timeout=250ms"
      };
      try (Application first = new Application(100_000_000, settings);
          Application second = new Application(100_000_000, settings);
          Application third = new Application(100_000_000, settings)) {
        List<Application> all = List.of(first, second, third);
        counted(all, threads, keys);
        long before = fallbacks(all);
        long counted = counted(all, threads, keys);
        System.out.printf(
            "%d ms away, %d threads, %d keys: %d takes a second, %d calls fell back%n",
            delayMillis, threads, keys, counted / RUN.toSeconds(), fallbacks(all) - before);
      }
    }
  }

  /** The limiter is strict, so only what Redis has counted is allowed. */
  private static long counted(List<Application> all, int threads, int keys) {
    all.forEach(instance -> instance.awaitHealth("UP"));
    long end = System.nanoTime() + RUN.toNanos();
    return race(
            threads,
            i -> {
              long takes = 0;
              while (System.nanoTime() < end) {
                if (all.get(i % all.size()).allows(Application.STRICT, "user" + i % keys)) {
                  takes++;
                } else {
                  Thread.sleep(5);
                }
              }
              return takes;
            })
        .stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  private static long fallbacks(List<Application> all) {
    return all.stream().mapToLong(Application::fallbacks).sum();
  }
}
