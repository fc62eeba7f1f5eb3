package dev.bylaw.spring.redis;

import dev.bylaw.spring.enforce.PolicySetupException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.data.redis.connection.RedisClusterConnection;
import org.springframework.data.redis.connection.RedisClusterNode;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisNode;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** A way to the Redis that the application's connection factory names. */
interface Link extends AutoCloseable {

  /** Sends the script to the master that holds the key, and does not wait. */
  Future<List<Long>> send(BucketScript script, byte[] key);

  /** How many calls may be under way to one server. */
  int width();

  /** The nodes of a Redis Cluster, and none for any other Redis. */
  Iterable<RedisClusterNode> nodes();

  @Override
  void close();

  static Iterable<RedisClusterNode> nodesOf(RedisConnection connection) {
    return connection instanceof RedisClusterConnection cluster
        ? cluster.clusterGetNodes()
        : List.of();
  }

  /** Opens links, and may block while it does. */
  interface Opener {

    /**
     * Opens a link.
     *
     * @param answering nodes of a cluster that are known to answer, if any
     * @param patience how long a server may take to accept a connection
     */
    Link open(List<RedisNode> answering, Duration patience);

    static Opener of(BeanFactory beans) {
      RedisConnectionFactory factory =
          beans.getBeanProvider(RedisConnectionFactory.class).getIfUnique();
      if (factory == null) {
        throw new PolicySetupException(
            "policy.rate-limit.store is redis, but there is no connection to use.",
            "Provide one RedisConnectionFactory bean, or mark one as primary.");
      }
      // A copy of a subclass or a proxy would lack whatever that adds.
      return factory.getClass() == LettuceConnectionFactory.class
          ? (answering, patience) ->
              new LettuceLink((LettuceConnectionFactory) factory, answering, patience)
          : (answering, patience) -> new BorrowedLink(factory);
    }
  }
}
