package dev.bylaw.spring.redis;

import static dev.bylaw.spring.redis.Application.LENIENT;
import static dev.bylaw.spring.redis.Application.STRICT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Redis;
import dev.bylaw.spring.support.Digests;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Redis Cluster of three shards. The first has a replica, and fails over only when told to. */
@NeedsServers
class RedisClusterTests {
  private static final List<String> USERS =
      IntStream.range(0, 60).mapToObj(i -> "user" + i).toList();

  @AutoClose private final Redis first = node();
  @AutoClose private final Redis second = node();
  @AutoClose private final Redis third = node();
  @AutoClose private final Redis replica = node();

  RedisClusterTests() throws Exception {}

  @BeforeEach
  void form() throws Exception {
    first.command("CLUSTER", "ADDSLOTSRANGE", "0", "5000");
    second.command("CLUSTER", "ADDSLOTSRANGE", "5001", "11000");
    third.command("CLUSTER", "ADDSLOTSRANGE", "11001", "16383");
    List<Redis> nodes = List.of(first, second, third, replica);
    for (int i = 0; i < nodes.size(); i++) {
      Redis node = nodes.get(i);
      node.command("CLUSTER", "SET-CONFIG-EPOCH", "" + (i + 1));
      String bus = node.command("CONFIG", "GET", "cluster-port").lines().toList().get(1);
      for (Redis earlier : nodes.subList(0, i)) {
        earlier.command("CLUSTER", "MEET", Redis.HOST, "" + node.port, bus);
      }
    }
    replica.awaitReply("OK", "CLUSTER", "REPLICATE", first.command("CLUSTER", "MYID"));
    replica.awaitReply("master_link_status:up", "INFO", "replication");
    for (Redis node : nodes) {
      node.awaitReply("cluster_slots_ok:16384", "CLUSTER", "INFO");
      node.awaitReply("cluster_state:ok", "CLUSTER", "INFO");
    }
  }

  /** The dead node is also the only one that the application was told of. */
  @ParameterizedTest
  @ValueSource(strings = {"lettuce", "jedis"})
  void aDeadShardAffectsOnlyItsOwnKeysUntilItsReplicaTakesOver(String client) throws Exception {
    try (Application application =
        new Application(
            5,
            "spring.data.redis.client-type=" + client,
            "spring.data.redis.cluster.nodes=" + first.address())) {
      assertThat(refused(application.awaitHealth("UP"))).isEmpty();
      String keys = first.command("KEYS", "bylaw:v2:*");
      List<String> onFirst =
          USERS.stream().filter(user -> keys.contains(Digests.sha256(user))).toList();
      assertThat(onFirst).hasSizeBetween(1, USERS.size() - 1);
      keys.lines().forEach(key -> replica.awaitReply(key, "KEYS", key));

      first.freeze(true);
      assertThat(refused(application)).isEqualTo(onFirst);
      assertThat(application.health().getDetails().toString())
          .contains(first.address())
          .doesNotContain(second.address(), third.address());

      first.close();
      assertThat(refused(application)).isEqualTo(onFirst);
      assertThat(USERS).allMatch(user -> application.allowed(9, LENIENT, user) == 5);

      replica.command("CLUSTER", "FAILOVER", "TAKEOVER");
      application.awaitHealth("UP");
      for (String user : USERS) {
        assertThat(application.allowed(9, STRICT, user)).isEqualTo(onFirst.contains(user) ? 4 : 2);
      }
    }
  }

  /** By default a cluster takes no writes at all between a master's death and its failover. */
  @Test
  void anOutageOfAllShardsEndsThoughTheOnlyConfiguredNodeStaysDead() throws Exception {
    try (Application application =
        new Application(5, "spring.data.redis.cluster.nodes=" + first.address())) {
      application.awaitHealth("UP");
      second.command("CONFIG", "SET", "min-replicas-to-write", "1");
      third.command("CONFIG", "SET", "min-replicas-to-write", "1");
      first.close();
      await()
          .atMost(Duration.ofMinutes(1))
          .during(RedisKeeper.RETRY_PAUSE.multipliedBy(3))
          .until(() -> refused(application).equals(USERS));

      second.command("CONFIG", "SET", "min-replicas-to-write", "0");
      third.command("CONFIG", "SET", "min-replicas-to-write", "0");
      replica.command("CLUSTER", "FAILOVER", "TAKEOVER");

      assertThat(refused(application.awaitHealth("UP"))).isEmpty();
    }
  }

  @Test
  void anInstanceThatStartsBesideADeadShardUsesTheOthers() throws Exception {
    first.close();
    String nodes = "spring.data.redis.cluster.nodes=" + first.address() + "," + second.address();
    try (Application application = new Application(1_000, nodes);
        Application tagged = new Application(1_000, nodes, "policy.rate-limit.key-prefix={a}:")) {
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() -> assertThat(refused(application)).hasSizeBetween(1, 40));
      application.awaitHealth("DEGRADED");

      // A hash tag puts all keys in one slot, so that only its shard matters.
      assertThat(Integer.parseInt(second.command("CLUSTER", "KEYSLOT", "a"))).isGreaterThan(5_000);
      assertThat(refused(tagged.awaitHealth("UP"))).isEmpty();
    }
  }

  private static List<String> refused(Application application) {
    return USERS.stream().filter(user -> !application.allows(STRICT, user)).toList();
  }

  private static Redis node() throws Exception {
    return new Redis(
        "cluster-enabled yes",
        "cluster-port " + Redis.freePort(),
        "cluster-require-full-coverage no",
        "cluster-replica-no-failover yes");
  }
}
