package dev.bylaw.load;

import dev.bylaw.RateLimitStore;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;

/**
 * The token buckets of one limiter. A bucket is one number, the time at which it will be full again
 * (the generic cell rate algorithm): taking a permit moves that time one interval on.
 *
 * <p>Buckets lie in hash tables of at most the limit's number of keys, at 16 bytes each, under a
 * 64-bit hash of their key. A full bucket's slot is free, since forgetting it loses nothing. A
 * cache would not do here, because a flood of new keys could evict an exhausted bucket and so reset
 * its limit. When these tables cannot grow, a new key takes the slot of the fullest bucket near its
 * own place; and if even that one is exhausted, the new key waits with it.
 */
final class LocalBuckets implements RateLimitStore.Buckets {
  private static final int STRIPE_BITS = 4;

  /** How far from its own place a key may lie. */
  private static final int WINDOW = 32;

  /** Secret, so that nobody can choose a key with another caller's hash. */
  private static final long SEED = new SecureRandom().nextLong();

  private final SteadyClock clock;
  private final long interval;
  private final int mostSlotsInAStripe;

  /** How far ahead a bucket's time may be while it still holds a permit. */
  private final long tolerance;

  private final Stripe[] stripes = new Stripe[1 << STRIPE_BITS];

  LocalBuckets(RateLimitStore.Limit limit, SteadyClock clock) {
    this.clock = clock;
    this.mostSlotsInAStripe = limit.keys() >> STRIPE_BITS;
    this.interval = limit.period().toNanos() / limit.permits();
    this.tolerance = interval * (limit.capacity() - 1);
    Arrays.setAll(stripes, i -> new Stripe());
  }

  @Override
  public Duration take(String key) {
    return use(key, true);
  }

  @Override
  public Duration peek(String key) {
    return use(key, false);
  }

  private Duration use(String key, boolean take) {
    long hash = hash(key);
    return Duration.ofNanos(stripes[(int) (hash >>> -STRIPE_BITS)].use(hash, take));
  }

  /** Never zero, which marks a slot that was never used. */
  private static long hash(String key) {
    long hash = SEED;
    for (int i = 0; i < key.length(); i++) {
      hash = (hash ^ key.charAt(i)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return hash | 1;
  }

  private static long[] unused(int slots) {
    long[] table = new long[2 * slots];
    Arrays.setAll(table, i -> i % 2 == 0 ? 0 : Long.MIN_VALUE);
    return table;
  }

  /** One table and its lock. A slot is two longs: a key's hash, and when its bucket is full. */
  private final class Stripe {
    private long[] table = unused(1);

    /** Returns the nanoseconds to wait for a permit; if none, takes it when asked to. */
    synchronized long use(long hash, boolean take) {
      // Read under the lock, or a thread with an older time would find less in the bucket.
      long now = clock.nanos();
      int slot = slotFor(hash);
      while (table[slot] != hash && isLive(slot, now) && table.length < 2 * mostSlotsInAStripe) {
        grow();
        slot = slotFor(hash);
      }
      long debt = isLive(slot, now) ? table[slot + 1] - now : 0;
      if (debt > tolerance) {
        return debt - tolerance;
      }
      if (take) {
        table[slot + 1] = now + interval + (table[slot] == hash ? debt : 0);
        table[slot] = hash;
      }
      return 0;
    }

    private boolean isLive(int slot, long now) {
      return table[slot + 1] > now;
    }

    /** The key's own slot, or else that of the fullest bucket near its place. */
    private int slotFor(long hash) {
      int mask = table.length - 2;
      int fullest = (int) hash & mask;
      for (int i = 0; i < Math.min(WINDOW, table.length / 2); i++) {
        int slot = ((int) hash + 2 * i) & mask;
        if (table[slot] == hash) {
          return slot;
        }
        fullest = table[slot + 1] < table[fullest + 1] ? slot : fullest;
      }
      return fullest;
    }

    /** Each key keeps its distance from its own place, so that every one of them fits again. */
    private void grow() {
      long[] old = table;
      table = unused(old.length);
      for (int slot = 0; slot < old.length; slot += 2) {
        int distance = (slot - (int) old[slot] + 1) & (old.length - 2);
        int moved = ((int) old[slot] + distance) & (table.length - 2);
        if (old[slot] != 0) {
          table[moved] = old[slot];
          table[moved + 1] = old[slot + 1];
        }
      }
    }
  }
}
