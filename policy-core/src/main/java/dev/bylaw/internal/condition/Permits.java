package dev.bylaw.internal.condition;

import dev.bylaw.RateLimitStore.Buckets;
import java.time.Duration;

/**
 * How an evaluation deals with the rate limiters that it meets. It never goes to a store itself.
 */
@FunctionalInterface
public interface Permits {
  Permits TAKE = Buckets::take;
  Permits PEEK = Buckets::peek;

  /** Leaves the buckets alone, as if each had a permit. */
  Permits ASSUME = (buckets, key) -> Duration.ZERO;

  /** Zero if the bucket has a permit, and otherwise how long it is until there is one. */
  Duration ask(Buckets buckets, String key);
}
