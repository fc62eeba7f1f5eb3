package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.approval.ApprovalStore.Queued;
import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.jdbc.Database;
import dev.bylaw.spring.jdbc.InitializeSchema;
import dev.bylaw.spring.jdbc.JdbcApprovalStore;
import dev.bylaw.spring.jdbc.Pools;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Four instances on one database, which started together and all tried to create the tables. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class JdbcApprovalStoreContract extends ApprovalStoreContract {
  private static final int TENANTS_SHARE = 4_000_000;

  private List<JdbcApprovalStore> stores;

  abstract DatabaseServer server();

  @BeforeAll
  void start() {
    String url = server().newDatabase();
    stores =
        race(
            4,
            i ->
                JdbcApprovalStore.open(
                    new Database(Pools.of(url), "test-" + i, null, false),
                    InitializeSchema.ALWAYS,
                    TENANTS_SHARE,
                    true));
  }

  @AfterAll
  void stop() {
    stores.forEach(JdbcApprovalStore::close);
  }

  @Override
  ApprovalStore store() {
    return stores.get((int) (Thread.currentThread().getId() % stores.size()));
  }

  @Test
  void aSenderAndItsTenantEachHaveAShareOfTheDatabase() {
    String large = "x".repeat(900_000);
    List<Queued> results =
        IntStream.range(0, 5)
            .mapToObj(i -> queue(store(), call(tenant, "sender-" + i, large), NOW, 5))
            .toList();

    assertThat(results).containsOnlyOnce(Queued.TENANT_FULL).endsWith(Queued.TENANT_FULL);
    assertThat(queue(store(), call(tenant, "sender-0", large + 1), NOW, 5))
        .isEqualTo(Queued.SENDER_FULL);
    assertThat(queue(store(), call("other-" + tenant, "sender-0", large), NOW, 5))
        .isEqualTo(Queued.ADDED);
    assertThat(store().list(tenant, Status.PENDING, NOW)).hasSize(4);
    assertThat(queue(store(), call(tenant, "sender-4", large), EXPIRY, 5)).isEqualTo(Queued.ADDED);
  }

  @Test
  void aTenantThatADriverWouldSpellAsAnotherIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> queue(store(), call(tenant + "\ud800", "support", 1), NOW, 5));
  }
}
