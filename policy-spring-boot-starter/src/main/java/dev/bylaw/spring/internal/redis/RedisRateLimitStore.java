package dev.bylaw.spring.internal.redis;

import dev.bylaw.RateLimitStore;
import dev.bylaw.spring.internal.support.Digests;
import dev.bylaw.spring.internal.support.Repeater;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/**
 * Counts in Redis while it answers, and in this instance while it does not.
 *
 * <p>Only a background thread ever connects. The first call to fail takes Redis out of use, so an
 * outage costs the calls then in flight one timeout and later calls nothing, until that thread has
 * a new connection on which a write succeeds.
 */
final class RedisRateLimitStore implements RateLimitStore, SmartLifecycle, AutoCloseable {
  private static final Log log = LogFactory.getLog(RedisRateLimitStore.class);
  private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
  private static final BucketConfiguration PROBE =
      configuration(new Limit("probe", 1_000, 1_000, Duration.ofSeconds(1), false));

  /** What a strict limiter has in place of this instance's own buckets. */
  private static final Buckets REFUSING =
      new Buckets() {
        @Override
        public Duration take(String key) {
          return RETRY_PAUSE;
        }

        @Override
        public Duration peek(String key) {
          return RETRY_PAUSE;
        }
      };

  private final Supplier<RedisBuckets> connector;
  private final RateLimitStore local;
  private final String keyPrefix;
  private final Repeater keeper = new Repeater("bylaw-redis", RETRY_PAUSE, this::keepConnected);
  private final AtomicReference<@Nullable RedisBuckets> inUse = new AtomicReference<>();
  private final LongAdder fallbacks = new LongAdder();

  /** The latest connection, in use or not. */
  private volatile @Nullable RedisBuckets connection;

  private volatile @Nullable String failure;

  RedisRateLimitStore(Supplier<RedisBuckets> connector, RateLimitStore local, String keyPrefix) {
    this.connector = connector;
    this.local = local;
    this.keyPrefix = keyPrefix;
  }

  /** Starts to connect, and returns at once. */
  @Override
  public void start() {
    keeper.start();
  }

  /** Lets go of Redis before the application's client does, which would look like an outage. */
  @Override
  public void stop() {
    keeper.stop();
    inUse.set(null);
    disconnect();
  }

  @Override
  public boolean isRunning() {
    return keeper.isRunning();
  }

  @Override
  public int getPhase() {
    return keeper.getPhase();
  }

  @Override
  public boolean shared() {
    return true;
  }

  @Override
  public Buckets buckets(Limit limit) {
    return new SharedBuckets(
        keyPrefix + limit.id() + ":",
        configuration(limit),
        limit.strict() ? REFUSING : local.buckets(limit));
  }

  /** Whether limiters count in Redis now. */
  boolean isSharing() {
    return inUse.get() != null;
  }

  /** Why they do not, if an attempt has failed. */
  @Nullable String failure() {
    return failure;
  }

  /** How many calls this instance's own buckets have had to decide. */
  long fallbacks() {
    return fallbacks.sum();
  }

  @Override
  public void close() {
    stop();
  }

  private void keepConnected() {
    RedisBuckets current = inUse.get();
    if (current != null && current.isOpen()) {
      return;
    }
    inUse.set(null);
    // Lettuce would reconnect ever more slowly, and then replay the commands that had timed out.
    disconnect();
    try {
      RedisBuckets fresh = connector.get();
      connection = fresh;
      fresh.bucket(keyPrefix + "probe", PROBE).tryConsume(1);
      failure = null;
      inUse.set(fresh);
      log.info("Rate limits are shared through Redis");
    } catch (RuntimeException e) {
      failed(e);
    }
  }

  private void disconnect() {
    RedisBuckets old = connection;
    connection = null;
    if (old != null) {
      old.close();
    }
  }

  private void failed(RuntimeException cause) {
    if (failure == null && isRunning()) {
      log.warn("Redis is unavailable; this instance counts rate limits on its own: " + cause);
    }
    failure = cause.toString();
  }

  private static BucketConfiguration configuration(Limit limit) {
    return BucketConfiguration.builder()
        .addLimit(
            bucket ->
                bucket.capacity(limit.capacity()).refillGreedy(limit.permits(), limit.period()))
        .build();
  }

  private final class SharedBuckets implements Buckets {
    private final String prefix;
    private final BucketConfiguration limit;
    private final Buckets own;

    SharedBuckets(String prefix, BucketConfiguration limit, Buckets own) {
      this.prefix = prefix;
      this.limit = limit;
      this.own = own;
    }

    @Override
    public Duration take(String key) {
      Duration wait =
          ask(key, bucket -> bucket.tryConsumeAndReturnRemaining(1).getNanosToWaitForRefill());
      if (wait == null) {
        fallbacks.increment();
        return own.take(key);
      }
      if (wait.isZero()) {
        // So that an outage does not hand out again what this instance has already let through.
        own.take(key);
      }
      return wait;
    }

    @Override
    public Duration peek(String key) {
      Duration wait =
          ask(key, bucket -> bucket.estimateAbilityToConsume(1).getNanosToWaitForRefill());
      return wait != null ? wait : own.peek(key);
    }

    /** Returns null if Redis cannot tell. A key is a caller's text, so only its digest is sent. */
    private @Nullable Duration ask(String key, ToLongFunction<Bucket> nanosToWait) {
      RedisBuckets redis = inUse.get();
      if (redis == null) {
        return null;
      }
      try {
        return Duration.ofNanos(
            nanosToWait.applyAsLong(redis.bucket(prefix + Digests.sha256(key), limit)));
      } catch (RuntimeException e) {
        if (!Thread.currentThread().isInterrupted() && inUse.compareAndSet(redis, null)) {
          failed(e);
        }
        return null;
      }
    }
  }
}
