package dev.bylaw.reference;

import dev.bylaw.reference.Condition.Limiter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Plain token buckets. To stay in whole numbers, a permit costs the seconds of its period. */
final class TokenBuckets {
  private record Bucket(long credit, Instant at) {}

  private final Map<List<Object>, Bucket> buckets = new HashMap<>();
  private final Map<Duration, Integer> taken = new HashMap<>();

  boolean take(Limiter limiter, String key, Instant now) {
    long cost = limiter.period().toSeconds();
    long full = limiter.burst() * cost;
    Bucket bucket = buckets.getOrDefault(List.of(limiter, key), new Bucket(full, now));
    long earned = Duration.between(bucket.at(), now).toSeconds() * limiter.permits();
    long credit = Math.min(full, bucket.credit() + earned);
    if (credit < cost) {
      return false;
    }
    buckets.put(List.of(limiter, key), new Bucket(credit - cost, now));
    taken.merge(limiter.period(), 1, Integer::sum);
    return true;
  }

  /** Runs a trial, and gives back what it has taken unless its answer is as wanted. */
  <T> T keepIf(Supplier<T> trial, Predicate<T> wanted) {
    Map<List<Object>, Bucket> before = Map.copyOf(buckets);
    Map<Duration, Integer> takenBefore = Map.copyOf(taken);
    T answer = trial.get();
    if (!wanted.test(answer)) {
      buckets.clear();
      buckets.putAll(before);
      taken.clear();
      taken.putAll(takenBefore);
    }
    return answer;
  }

  /** The permits taken from each limiter, by its period, which no two generated limiters share. */
  Map<Duration, Integer> taken() {
    return taken;
  }
}
