package dev.bylaw.spring.redis;

import dev.bylaw.spring.enforce.Blocking;
import dev.bylaw.spring.support.Repeater;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.data.redis.connection.RedisNode;

/**
 * Keeps Redis within reach. Only a background thread ever connects. While any shard is out of use
 * it opens new links, since those find the master of the moment, and it changes to the first that
 * serves more keys. The other shards go on serving meanwhile.
 */
final class RedisKeeper {
  static final Duration RETRY_PAUSE = Duration.ofMillis(500);

  private static final Log log = LogFactory.getLog(RedisKeeper.class);

  private final Link.Opener opener;
  private final String probePrefix;
  private final Duration timeout;
  private final AtomicReference<@Nullable Shards> current = new AtomicReference<>();

  final Repeater repeater =
      new Repeater("bylaw-redis", RETRY_PAUSE, this::keep) {
        // Lets go of Redis before the application's client does, which would look like an outage.
        @Override
        public synchronized void stop() {
          super.stop();
          use(null);
        }
      };

  private volatile List<RedisNode> lastAnswering = List.of();

  /** The latest cause of the present outage. The log has its first. */
  private volatile @Nullable String outage;

  RedisKeeper(Link.Opener opener, String keyPrefix, Duration timeout) {
    this.opener = opener;
    this.probePrefix = keyPrefix + "probe:";
    this.timeout = timeout;
  }

  /** Returns how long it is until there is a permit, or null if Redis cannot tell. */
  @Nullable Duration ask(BucketScript script, byte[] key) {
    Blocking.announce();
    Shards shards = current.get();
    Duration wait = shards == null ? null : shards.ask(script, key);
    if (wait != null) {
      return wait;
    }
    // The link may have been replaced, and closed, since it was read.
    Shards next = current.get();
    return next == null || next == shards ? null : next.ask(script, key);
  }

  /** Why some keys are not counted in Redis, or null if all are. */
  @Nullable String failure() {
    Shards shards = current.get();
    return shards != null ? shards.failure() : Objects.requireNonNullElse(outage, "Connecting");
  }

  private void keep() {
    Shards shards = current.get();
    if (shards != null) {
      shards.probeQuietOnes();
      String failure = shards.failure();
      if (failure == null) {
        return;
      }
      report(failure);
      if (!shards.anyInUse()) {
        use(null);
      }
    }
    try {
      reconnect(current.get());
    } catch (RuntimeException e) {
      report(NestedExceptionUtils.getMostSpecificCause(e).toString());
    }
  }

  private void reconnect(@Nullable Shards old) {
    Shards fresh = old == null ? openAnew() : open(old.answering());
    String failure = fresh.failure();
    if (failure != null) {
      report(failure);
    }
    if (old == null ? !fresh.anyInUse() : !fresh.addTo(old)) {
      fresh.close();
      return;
    }
    lastAnswering = fresh.answering();
    use(fresh);
    if (!repeater.isRunning()) {
      // A stop does not wait for this thread.
      use(null);
    } else if (failure == null) {
      outage = null;
      log.info("Rate limits are shared through Redis");
    }
  }

  /** The configured nodes of a cluster may all be gone, while others carry on. */
  private Shards openAnew() {
    try {
      return open(List.of());
    } catch (RuntimeException e) {
      if (lastAnswering.isEmpty()) {
        throw e;
      }
      return open(lastAnswering);
    }
  }

  private Shards open(List<RedisNode> answering) {
    return Shards.open(opener, answering, probePrefix, timeout);
  }

  private void use(@Nullable Shards shards) {
    Shards old = current.getAndSet(shards);
    if (old != null) {
      old.close();
    }
  }

  private void report(String failure) {
    if (outage == null && repeater.isRunning()) {
      log.warn("Redis is unavailable; this instance counts rate limits on its own: " + failure);
    }
    outage = failure;
  }
}
