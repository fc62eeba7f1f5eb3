package dev.bylaw.spring.redis;

import static dev.bylaw.spring.redis.BucketScript.SOURCE;
import static java.util.Objects.requireNonNull;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.async.RedisScriptingAsyncCommands;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisClusterNode;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisNode;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * A connection of our own, from a copy of the application's factory.
 *
 * <p>The application's one shared connection will not do. Takes would queue behind its commands. It
 * reconnects ever more slowly, stays with a master that has gone silent or become a replica, and
 * cannot be replaced without failing the application's commands.
 */
final class LettuceLink implements Link {
  /** The factory's field for its servers. No getter gives those of master/replica. */
  private static final String SERVERS_FIELD = "configuration";

  private final LettuceConnectionFactory factory;
  private final LettuceConnection connection;
  private final RedisScriptingAsyncCommands<byte[], byte[]> commands;

  LettuceLink(LettuceConnectionFactory original, List<RedisNode> answering, Duration patience) {
    factory =
        new LettuceConnectionFactory(servers(original, answering), client(original, patience));
    factory.start();
    try {
      connection = (LettuceConnection) factory.getConnection();
      commands = connection.getNativeConnection();
    } catch (RuntimeException e) {
      factory.destroy();
      throw e;
    }
  }

  @Override
  public Future<List<Long>> send(BucketScript script, byte[] key) {
    return commands.eval(SOURCE, ScriptOutputType.MULTI, new byte[][] {key}, script.arguments());
  }

  /** Few enough that a server works them off in a millisecond or two. */
  @Override
  public int width() {
    return 128;
  }

  @Override
  public Iterable<RedisClusterNode> nodes() {
    return Link.nodesOf(connection);
  }

  @Override
  public void close() {
    connection.close();
    factory.destroy();
  }

  /** Prefers nodes that answer, since the only one that is configured may be the dead one. */
  private static RedisConfiguration servers(
      LettuceConnectionFactory original, List<RedisNode> answering) {
    RedisClusterConfiguration cluster = original.getClusterConfiguration();
    if (cluster == null || answering.isEmpty()) {
      return (RedisConfiguration)
          requireNonNull(new DirectFieldAccessor(original).getPropertyValue(SERVERS_FIELD));
    }
    RedisClusterConfiguration seeds = new RedisClusterConfiguration();
    seeds.setClusterNodes(answering);
    seeds.setUsername(cluster.getUsername());
    seeds.setPassword(cluster.getPassword());
    return seeds;
  }

  /** Leaves out the pool and {@code readFrom}: there is one connection, and it only writes. */
  private static LettuceClientConfiguration client(
      LettuceConnectionFactory original, Duration patience) {
    LettuceClientConfiguration settings = original.getClientConfiguration();
    AbstractRedisClient client = original.getRequiredNativeClient();
    var copy =
        LettuceClientConfiguration.builder()
            .clientResources(client.getResources())
            .clientOptions(options(client.getOptions(), patience))
            .commandTimeout(patience);
    settings.getClientName().ifPresent(copy::clientName);
    settings.getRedisCredentialsProviderFactory().ifPresent(copy::redisCredentialsProviderFactory);
    if (settings.isUseSsl()) {
      var ssl = copy.useSsl().verifyPeer(settings.getVerifyMode());
      if (settings.isStartTls()) {
        ssl.startTls();
      }
    }
    return copy.build();
  }

  private static ClientOptions options(ClientOptions original, Duration patience) {
    // Asking every node for the topology would wait for the dead ones, and log each.
    var refresh = ClusterTopologyRefreshOptions.builder().dynamicRefreshSources(false);
    ClientOptions.Builder copy =
        original instanceof ClusterClientOptions cluster
            ? cluster.mutate().topologyRefreshOptions(refresh.enablePeriodicRefresh().build())
            : original.mutate();
    return copy.socketOptions(original.getSocketOptions().mutate().connectTimeout(patience).build())
        .build();
  }
}
