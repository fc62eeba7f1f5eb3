package dev.bylaw.load;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.RemovalCause;
import dev.bylaw.RateLimitStore;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * The token buckets of one limiter. A bucket is one number, the time at which it will be full again
 * (the generic cell rate algorithm): taking a permit moves that time one interval on.
 *
 * <p>That makes memory easy to bound without forgiving anyone. A full bucket is dropped, which
 * loses nothing. If there are still too many, an evicted bucket's time is kept in a fixed table,
 * where keys that share a slot share the latest time. So a flood of keys can cost a caller permits,
 * but never gives any back.
 */
final class LocalBuckets implements RateLimitStore.Buckets {
  private static final int MOST_KEYS = 100_000;
  private static final int SLOT_BITS = 16;

  private final SteadyClock clock;
  private final long interval;

  /** How far ahead a bucket's time may be while it still holds a permit. */
  private final long tolerance;

  private final AtomicLong ungrouped = new AtomicLong(Long.MIN_VALUE);
  private final long seed = ThreadLocalRandom.current().nextLong() | 1;

  // Made on first use, as most limiters need neither.
  private final Supplier<Cache<String, Long>> grouped =
      SingletonSupplier.of(this::newCache)::obtain;
  private volatile @Nullable AtomicLongArray evicted;

  LocalBuckets(RateLimitStore.Limit limit, SteadyClock clock) {
    this.clock = clock;
    this.interval = limit.period().toNanos() / limit.permits();
    this.tolerance = interval * (limit.capacity() - 1);
  }

  private Cache<String, Long> newCache() {
    return Caffeine.newBuilder()
        .maximumSize(MOST_KEYS)
        .ticker(this::now)
        .expireAfter(
            Expiry.<String, Long>writing(
                (key, fullAt) -> Duration.ofNanos(Math.max(0, fullAt - now()))))
        .evictionListener(this::remember)
        .executor(Runnable::run)
        .build();
  }

  @Override
  public Duration take(String key) {
    long now = now();
    if (key.isEmpty()) {
      return waitOf(ungrouped.getAndUpdate(fullAt -> afterTaking(fullAt, now)), now);
    }
    long[] before = new long[1];
    grouped
        .get()
        .asMap()
        .compute(
            key,
            (k, fullAt) -> {
              before[0] = fullAt != null ? fullAt : recalled(k);
              return afterTaking(before[0], now);
            });
    return waitOf(before[0], now);
  }

  @Override
  public Duration peek(String key) {
    Long fullAt = key.isEmpty() ? Long.valueOf(ungrouped.get()) : grouped.get().getIfPresent(key);
    return waitOf(fullAt != null ? fullAt : recalled(key), now());
  }

  private long afterTaking(long fullAt, long now) {
    return fullAt > now + tolerance ? fullAt : Math.max(fullAt, now) + interval;
  }

  private Duration waitOf(long fullAt, long now) {
    return fullAt > now + tolerance ? Duration.ofNanos(fullAt - now - tolerance) : Duration.ZERO;
  }

  private synchronized void remember(
      @Nullable String key, @Nullable Long fullAt, RemovalCause cause) {
    if (cause == RemovalCause.SIZE && key != null && fullAt != null) {
      AtomicLongArray table =
          Objects.requireNonNullElseGet(evicted, () -> new AtomicLongArray(1 << SLOT_BITS));
      table.accumulateAndGet(slotOf(key), fullAt, Math::max);
      evicted = table;
    }
  }

  private long recalled(String key) {
    AtomicLongArray table = evicted;
    return table == null ? Long.MIN_VALUE : table.get(slotOf(key));
  }

  /** Seeded, so that nobody can choose a key that shares another caller's slot. */
  private int slotOf(String key) {
    long hash = seed;
    for (int i = 0; i < key.length(); i++) {
      hash = Long.rotateLeft((hash ^ key.charAt(i)) * seed, 29);
    }
    return (int) ((hash * seed) >>> (Long.SIZE - SLOT_BITS));
  }

  private long now() {
    return clock.nanos();
  }
}
