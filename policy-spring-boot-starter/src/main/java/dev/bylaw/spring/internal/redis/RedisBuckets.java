package dev.bylaw.spring.internal.redis;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bylaw.spring.internal.enforce.PolicySetupException;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.distributed.ExpirationAfterWriteStrategy;
import io.github.bucket4j.distributed.proxy.ProxyManager;
import io.github.bucket4j.distributed.proxy.optimization.Optimizations;
import io.github.bucket4j.redis.lettuce.Bucket4jLettuce;
import io.github.bucket4j.redis.lettuce.Bucket4jLettuce.LettuceBasedProxyManagerBuilder;
import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.codec.ByteArrayCodec;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** The buckets in Redis, through one connection of the application's client. */
final class RedisBuckets implements AutoCloseable {
  /** A key expires this long after its bucket is full again, which is as good as having none. */
  private static final Duration LINGER = Duration.ofSeconds(10);

  private final StatefulConnection<byte[], byte[]> connection;
  private final ProxyManager<byte[]> proxies;

  /**
   * A bucket is updated by compare-and-swap, so threads that race for one would retry until they
   * timed out. Those that share its proxy send one batch instead.
   */
  private final Cache<String, Bucket> inUse = Caffeine.newBuilder().weakValues().build();

  private RedisBuckets(
      StatefulConnection<byte[], byte[]> connection,
      LettuceBasedProxyManagerBuilder<byte[]> builder,
      Duration timeout) {
    this.connection = connection;
    this.proxies =
        builder
            .requestTimeout(timeout)
            .expirationAfterWrite(
                ExpirationAfterWriteStrategy.basedOnTimeForRefillingBucketUpToMax(LINGER))
            .build();
  }

  /** Returns what connects, which may block for as long as the client's own timeouts. */
  static Supplier<RedisBuckets> connector(BeanFactory beans, Duration timeout) {
    RedisConnectionFactory factory =
        beans.getBeanProvider(RedisConnectionFactory.class).getIfUnique();
    if (factory instanceof LettuceConnectionFactory lettuce) {
      return () -> connect(lettuce.getRequiredNativeClient(), timeout);
    }
    throw new PolicySetupException(
        "policy.rate-limit.store is redis, but there is no connection to use.",
        "Provide one LettuceConnectionFactory bean, or mark one as primary.");
  }

  private static RedisBuckets connect(AbstractRedisClient client, Duration timeout) {
    if (client instanceof RedisClusterClient cluster) {
      var connection = cluster.connect(ByteArrayCodec.INSTANCE);
      return new RedisBuckets(connection, Bucket4jLettuce.casBasedBuilder(connection), timeout);
    }
    var connection = ((RedisClient) client).connect(ByteArrayCodec.INSTANCE);
    return new RedisBuckets(connection, Bucket4jLettuce.casBasedBuilder(connection), timeout);
  }

  Bucket bucket(String key, BucketConfiguration limit) {
    return inUse.get(
        key,
        absent ->
            proxies
                .builder()
                .withOptimization(Optimizations.batching())
                .build(key.getBytes(StandardCharsets.UTF_8), () -> limit));
  }

  boolean isOpen() {
    return connection.isOpen();
  }

  @Override
  public void close() {
    // At shutdown the client has been first, and a second close would log a warning.
    if (!(connection instanceof RedisChannelHandler<?, ?> handler && handler.isClosed())) {
      connection.close();
    }
  }
}
