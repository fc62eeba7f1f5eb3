package dev.bylaw;

import java.time.Duration;

/** Keeps the token buckets of rate limiters. */
@FunctionalInterface
public interface RateLimitStore {

  /**
   * Returns the buckets of a limiter. It is called while policies load, so it does no I/O. Equal
   * limits share their counts, which is how an unchanged rule keeps them across a reload.
   */
  Buckets buckets(Limit limit);

  /** Whether all instances share the counts, as {@code redisRateLimiter} requires. */
  default boolean shared() {
    return false;
  }

  /**
   * A token bucket that starts full, and gains {@code permits} evenly over each {@code period}.
   *
   * @param id a digest of the tenant, the policy id and the rule's text: the same on every instance
   *     and for as long as the rule is unchanged
   * @param strict whether a store that cannot reach its counts must refuse, and not count locally
   * @param keys the most buckets that a store in memory should keep for it
   */
  record Limit(String id, long capacity, long permits, Duration period, boolean strict, int keys) {
    /** The keys of a configured limiter. A tenant's has fewer. */
    public static final int MOST_KEYS = 1 << 21;

    /** Creates a limit with the most keys. */
    public Limit(String id, long capacity, long permits, Duration period, boolean strict) {
      this(id, capacity, permits, period, strict, MOST_KEYS);
    }
  }

  /** One limiter's buckets by key. A limiter that is not grouped has the empty key. */
  interface Buckets {

    /** Takes a permit and returns zero, or else returns how long it is until there is one. */
    Duration take(String key);

    /** Like {@link #take}, but leaves the permit there. */
    Duration peek(String key);
  }
}
