package dev.bylaw.load;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bylaw.RateLimitStore;
import java.time.InstantSource;

/**
 * Keeps buckets in this JVM, in bounded memory. A limiter's counts last for as long as some engine
 * holds that limiter.
 */
public final class LocalRateLimitStore implements RateLimitStore {
  private final SteadyClock clock;

  private final Cache<Limit, LocalBuckets> limiters =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

  /** Creates a store whose buckets refill by the given clock. */
  public LocalRateLimitStore(InstantSource clock) {
    this.clock = new SteadyClock(clock);
  }

  @Override
  public Buckets buckets(Limit limit) {
    return limiters.get(limit, key -> new LocalBuckets(key, clock));
  }
}
