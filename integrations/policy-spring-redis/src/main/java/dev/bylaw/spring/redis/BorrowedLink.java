package dev.bylaw.spring.redis;

import static dev.bylaw.spring.redis.BucketScript.SOURCE;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.springframework.data.redis.connection.RedisClusterNode;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.ReturnType;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Borrows a connection from the application's factory for each call, as suits Jedis. Calls run on
 * threads of their own, because they block for as long as the application's timeouts allow.
 */
final class BorrowedLink implements Link {

  private final RedisConnectionFactory factory;
  private final ExecutorService threads;

  BorrowedLink(RedisConnectionFactory factory) {
    CustomizableThreadFactory daemons = new CustomizableThreadFactory("bylaw-redis-call-");
    daemons.setDaemon(true);
    this.factory = factory;
    this.threads = Executors.newCachedThreadPool(daemons);
  }

  @Override
  public Future<List<Long>> send(BucketScript script, byte[] key) {
    byte[][] keyAndArguments =
        Stream.concat(Stream.of(key), Stream.of(script.arguments())).toArray(byte[][]::new);
    return threads.submit(() -> {
      try (RedisConnection connection = factory.getConnection()) {
        var scripts = connection.scriptingCommands();
        return scripts.eval(SOURCE, ReturnType.MULTI, 1, keyAndArguments);
      }
    });
  }

  /** The size of a default pool. More calls would wait there, and that time would count. */
  @Override
  public int width() {
    return 8;
  }

  @Override
  public Iterable<RedisClusterNode> nodes() {
    try (RedisConnection connection = factory.getConnection()) {
      return Link.nodesOf(connection);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
