package dev.bylaw.spring.redis;

import dev.bylaw.RateLimitStore.Limit;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.data.redis.connection.RedisNode;

/**
 * One master on one link. It is in use until a call fails, and never again: an outage costs the
 * calls then under way one timeout, and later calls nothing.
 *
 * <p>Only the server's own time counts against the timeout. Otherwise a flood of calls would pass
 * for an outage, and so lift the very limit that it has met. Calls beyond the link's width queue
 * here, for as long as those ahead of them are answered in time.
 */
final class Shard {
  /** A take, since a replica or a server that is out of memory would still answer a peek. */
  private static final BucketScript PROBE =
      BucketScript.take(new Limit("probe", 1_000_000, 1_000_000, Duration.ofSeconds(1), false));

  private static final Duration LONGEST_QUIET = Duration.ofSeconds(3);

  /** A wait is made of this many, so that a pause of this JVM uses up only one of them. */
  private static final int SLICES = 5;

  private final Link link;
  private final @Nullable RedisNode node;
  private final byte[] probeKey;
  private final Duration timeout;
  private final Semaphore underWay;

  private volatile long lastAnswer = System.nanoTime();
  private volatile @Nullable String failure;

  Shard(Link link, @Nullable RedisNode node, byte[] probeKey, Duration timeout) {
    this.link = link;
    this.node = node;
    this.probeKey = probeKey;
    this.timeout = timeout;
    this.underWay = new Semaphore(link.width(), true);
  }

  /** Returns how long it is until there is a permit, or null if this shard cannot tell. */
  @Nullable Duration ask(BucketScript script, byte[] key) {
    if (failure != null) {
      return null;
    }
    underWay.acquireUninterruptibly();
    try {
      return failure != null ? null : await(send(script, key), timeout);
    } finally {
      underWay.release();
    }
  }

  /** Starts a first call, which may have to connect, and returns what waits for it. */
  Runnable greet(Duration patience) {
    Future<List<Long>> reply = send(PROBE, probeKey);
    return () -> await(reply, patience);
  }

  void probe() {
    ask(PROBE, probeKey);
  }

  /** Finds an outage, and keeps the connection open, while no calls come. */
  void probeIfQuiet() {
    if (System.nanoTime() - lastAnswer > LONGEST_QUIET.toNanos()) {
      probe();
    }
  }

  /** Waits for the calls that are under way or queued. */
  void drain() {
    underWay.acquireUninterruptibly(link.width());
    underWay.release(link.width());
  }

  /** The node of a Redis Cluster that this is, if it is one. */
  @Nullable RedisNode node() {
    return node;
  }

  /** Why this shard is out of use, or null while it is in use. */
  @Nullable String failure() {
    return failure;
  }

  private Future<List<Long>> send(BucketScript script, byte[] key) {
    try {
      return link.send(script, key);
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  /** An interrupt does not end the wait, or it would let its call past the shared limit. */
  private @Nullable Duration await(Future<List<Long>> reply, Duration longest) {
    boolean interrupted = false;
    try {
      for (int slices = 0; slices < SLICES; ) {
        try {
          List<Long> answer = reply.get(longest.toNanos() / SLICES, TimeUnit.NANOSECONDS);
          lastAnswer = System.nanoTime();
          return BucketScript.waitOf(answer);
        } catch (TimeoutException e) {
          slices++;
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      // So that the client does not send it once it has reconnected.
      reply.cancel(true);
      fail("No answer within " + longest.toMillis() + " ms");
    } catch (ExecutionException | RuntimeException e) {
      fail(NestedExceptionUtils.getMostSpecificCause(e).toString());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return null;
  }

  private void fail(String cause) {
    if (failure == null) {
      failure = node == null ? cause : "Shard " + node.asString() + ": " + cause;
    }
  }
}
