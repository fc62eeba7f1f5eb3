package dev.bylaw.spring.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bylaw.RateLimitStore;
import dev.bylaw.load.LocalRateLimitStore;
import dev.bylaw.spring.support.Digests;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.SmartLifecycle;

/** Counts a key in Redis while its shard answers, and in this instance while it does not. */
public final class RedisRateLimitStore implements RateLimitStore, AutoCloseable {
  /**
   * Names the format of the values. Releases with different formats share a Redis during a rolling
   * upgrade, and each must find under its keys only what it can read.
   */
  private static final String FORMAT = "v2:";

  /** What a strict limiter has in place of this instance's own buckets. */
  private static final Buckets REFUSING =
      new Buckets() {
        @Override
        public Duration take(String key) {
          return RedisKeeper.RETRY_PAUSE;
        }

        @Override
        public Duration peek(String key) {
          return RedisKeeper.RETRY_PAUSE;
        }
      };

  private final RedisKeeper redis;
  private final RateLimitStore local = new LocalRateLimitStore(InstantSource.system());
  private final String keyPrefix;
  private final LongAdder fallbacks = new LongAdder();

  /**
   * Starts to connect to the Redis of the application's connection factory, and returns at once.
   *
   * @param timeout how long a call waits for Redis before it uses this instance's own bucket
   */
  public RedisRateLimitStore(BeanFactory beans, String keyPrefix, Duration timeout) {
    this.keyPrefix = keyPrefix;
    this.redis = new RedisKeeper(Link.Opener.of(beans), keyPrefix, timeout);
    redis.repeater.start();
  }

  /** Returns what the application must stop before its Redis client, and may start again. */
  public SmartLifecycle connection() {
    return redis.repeater;
  }

  /** Returns why some keys are not counted in Redis, or null if all are. */
  public @Nullable String failure() {
    return redis.failure();
  }

  @Override
  public void close() {
    redis.repeater.stop();
  }

  @Override
  public boolean shared() {
    return true;
  }

  @Override
  public Buckets buckets(Limit limit) {
    return new SharedBuckets(limit);
  }

  /** How many calls this instance's own buckets have had to decide. */
  public long fallbacks() {
    return fallbacks.sum();
  }

  private final class SharedBuckets implements Buckets {
    private final String prefix;
    private final BucketScript take;
    private final BucketScript peek;
    private final Buckets own;

    SharedBuckets(Limit limit) {
      this.prefix = keyPrefix + FORMAT + limit.id() + ":";
      this.take = BucketScript.take(limit);
      this.peek = BucketScript.peek(limit);
      this.own = limit.strict() ? REFUSING : local.buckets(limit);
    }

    @Override
    public Duration take(String key) {
      Duration wait = redis.ask(take, redisKey(key));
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
      Duration wait = redis.ask(peek, redisKey(key));
      return wait != null ? wait : own.peek(key);
    }

    /** A key is a caller's text, so only its digest is sent. */
    private byte[] redisKey(String key) {
      return (prefix + Digests.sha256(key)).getBytes(UTF_8);
    }
  }
}
