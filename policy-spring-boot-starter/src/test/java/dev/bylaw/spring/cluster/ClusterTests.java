package dev.bylaw.spring.cluster;

import static dev.bylaw.spring.cluster.Races.race;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three JVMs on one PostgreSQL. */
@NeedsServers
class ClusterTests {
  private static final String STORED = "storedPolicies";

  @AutoClose private static Postgres postgres;
  @AutoClose private static Instance first;
  @AutoClose private static Instance second;
  @AutoClose private static Instance third;
  private static List<Instance> all;

  /** They start together on an empty database. */
  @BeforeAll
  static void start() throws Exception {
    postgres = new Postgres();
    first = new Instance(postgres);
    second = new Instance(postgres);
    third = new Instance(postgres);
    all = List.of(first, second, third);
    all.forEach(Instance::awaitStarted);
  }

  @BeforeEach
  void awaitHealthy() {
    for (Instance instance : all) {
      instance.awaitHealth(STORED, "UP");
    }
  }

  @Test
  void aStoredPolicyReachesEveryInstanceAndServesWhileTheDatabaseIsDown() throws Exception {
    allowReports(first, "acme");
    awaitReports("acme");
    assertThat(third.get("staff@globex", "/reports").status()).isEqualTo(403);

    postgres.crash();
    try {
      second.awaitHealth(STORED, "DEGRADED");
      assertThat(second.get("staff@acme", "/reports").status()).isEqualTo(200);
      assertThat(second.get("staff@acme", "/shop/refund/1").status()).isEqualTo(403);
    } finally {
      postgres.start();
    }
    awaitHealthy();

    allowReports(second, "globex");
    awaitReports("globex");
  }

  @Test
  void anApprovalIsUsedOnceThoughInstancesAreKilledAndTheDatabaseCrashes() throws Exception {
    String id = first.get("support@shop", "/shop/refund/50").approvalId();
    first.close();
    String path = "/policy/approvals/" + id;
    assertThat(second.client.post("manager@shop", path + "/approve", "").status()).isEqualTo(200);
    first.start();
    restartDatabase(List.of(second, third), path);

    List<Integer> statuses =
        race(16, i -> all.get(1 + i % 2).get("support@shop", "/shop/refund/50").status());
    assertThat(statuses).containsOnlyOnce(200).containsOnly(200, 403);

    first.awaitStarted();
    restartDatabase(all, path);
    assertThat(first.get("manager@shop", path).json().path("status").asString()).isEqualTo("USED");
    assertThat(first.get("support@shop", "/shop/refund/50").approvalId()).isNotEqualTo(id);
  }

  private static void restartDatabase(List<Instance> users, String path) throws Exception {
    postgres.crash();
    postgres.start();
    for (Instance instance : users) {
      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> instance.get("manager@shop", path).status() == 200);
    }
  }

  private static void allowReports(Instance instance, String tenant) throws Exception {
    String text = "{id: own, tenantId: %s, statements: [{action: /reports}]}".formatted(tenant);
    String path = "/shop/policy/" + tenant + "/own?text=" + URLEncoder.encode(text, UTF_8);
    assertThat(instance.get("admin@ops", path).status()).isEqualTo(200);
  }

  private static void awaitReports(String tenant) {
    for (Instance instance : all) {
      await().until(() -> instance.get("staff@" + tenant, "/reports").status() == 200);
    }
  }
}
