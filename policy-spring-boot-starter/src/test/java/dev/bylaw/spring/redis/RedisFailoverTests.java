package dev.bylaw.spring.redis;

import static dev.bylaw.spring.redis.Application.LENIENT;
import static dev.bylaw.spring.redis.Application.STRICT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Redis;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One master at a time. A strict limiter lets a call through only if Redis has counted it. */
@NeedsServers
class RedisFailoverTests {

  @Test
  void theApplicationsUserAndCertificatesApply(@TempDir Path keys) throws Exception {
    int port = Redis.freePort();
    try (Redis redis =
            Redis.withTls(
                port, keys, "user limits on >word ~shop:* +eval +time +get +set +select");
        Application application =
            new Application(
                5,
                "policy.rate-limit.key-prefix=shop:",
                "spring.data.redis.port=" + port,
                "spring.data.redis.username=limits",
                "spring.data.redis.password=word",
                "spring.data.redis.database=2",
                "spring.data.redis.ssl.bundle=redis",
                "spring.ssl.bundle.pem.redis.truststore.certificate="
                    + keys.resolve("cert.pem").toUri())) {
      assertThat(application.awaitHealth("UP").allowed(9, STRICT, "ann")).isEqualTo(5);
      assertThat(redis.command("-n", "2", "KEYS", "shop:v2:*")).hasLineCount(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lettuce", "jedis"})
  void aServerThatTakesNoWritesIsAnOutageUntilItDoes(String client) throws Exception {
    try (Redis redis = new Redis();
        Application application =
            new Application(
                5,
                "spring.data.redis.port=" + redis.port,
                "spring.data.redis.client-type=" + client)) {
      assertThat(application.awaitHealth("UP").allowed(2, LENIENT, "ann")).isEqualTo(2);

      redis.command("CONFIG", "SET", "min-replicas-to-write", "1");
      assertThat(application.allowed(9, LENIENT, "ann")).isEqualTo(3);
      assertThat(application.health().getDetails().toString()).contains("NOREPLICAS");

      redis.command("CONFIG", "SET", "min-replicas-to-write", "0");
      assertThat(application.awaitHealth("UP").allowed(9, STRICT, "ann")).isEqualTo(5);
    }
  }

  @Test
  void masterAndReplicaKeepTheCountWhenTheyChangePlaces() throws Exception {
    try (Redis master = new Redis();
        Redis replica = master.replica();
        Application application =
            new Application(
                5,
                "spring.data.redis.masterreplica.nodes="
                    + replica.address()
                    + ","
                    + master.address(),
                "spring.data.redis.lettuce.read-from=replica-preferred")) {
      assertThat(application.awaitHealth("UP").allowed(2, STRICT, "ann")).isEqualTo(2);
      awaitCopy(master, replica);

      replica.command("REPLICAOF", "NO", "ONE");
      master.command("REPLICAOF", Redis.HOST, "" + replica.port);
      application.allows(STRICT, "the first to notice");

      assertThat(application.awaitHealth("UP").allowed(9, STRICT, "ann")).isEqualTo(3);
    }
  }

  /** A silent master is the harder case: nothing closes the connections to it. */
  @ParameterizedTest
  @ValueSource(strings = {"lettuce", "jedis"})
  void sentinelsNewMasterKeepsTheCount(String client) throws Exception {
    try (Redis master = new Redis();
        Redis replica = master.replica();
        Redis sentinel = master.sentinel();
        Application application =
            new Application(
                5,
                "spring.data.redis.client-type=" + client,
                "spring.data.redis.sentinel.master=main",
                "spring.data.redis.sentinel.nodes=" + sentinel.address(),
                "spring.data.redis.sentinel.password=" + Redis.PASSWORD)) {
      application.awaitHealth("UP");
      assertThat(application.allowed(2, STRICT, "ann")).isEqualTo(2);
      assertThat(application.allowed(2, LENIENT, "ann")).isEqualTo(2);
      awaitCopy(master, replica);
      sentinel.awaitReply("master-link-status\nok", "SENTINEL", "REPLICAS", "main");

      master.freeze(true);
      assertThat(application.allowed(9, LENIENT, "ann")).isEqualTo(3);
      assertThat(application.allowed(9, STRICT, "ann")).isZero();
      sentinel.awaitReply("OK", "SENTINEL", "FAILOVER", "main");

      assertThat(application.awaitHealth("UP").allowed(9, STRICT, "ann")).isEqualTo(3);
    }
  }

  private static void awaitCopy(Redis master, Redis replica) throws Exception {
    master.command("SET", "mark", "copied");
    replica.awaitReply("copied", "GET", "mark");
  }
}
