package dev.bylaw.spring.internal.approval;

import static dev.bylaw.spring.cluster.Races.race;

import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Postgres;
import dev.bylaw.spring.internal.jdbc.Database;
import dev.bylaw.spring.internal.jdbc.InitializeSchema;
import dev.bylaw.spring.internal.jdbc.Pools;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

@NeedsServers
class PostgresApprovalStoreTests extends ApprovalStoreContract {
  private static Postgres postgres;
  private static List<ApprovalStore> stores;

  /** Several instances that start together all try to create the tables. */
  @BeforeAll
  static void start() throws Exception {
    postgres = new Postgres();
    stores =
        race(
            4,
            i ->
                JdbcApprovalStore.open(
                    new Database(Pools.of(postgres.url()), "test-" + i),
                    InitializeSchema.ALWAYS,
                    true));
  }

  @AfterAll
  static void stop() throws Exception {
    try {
      stores.forEach(ApprovalStore::close);
    } finally {
      postgres.close();
    }
  }

  @Override
  ApprovalStore store() {
    return stores.get((int) (Thread.currentThread().getId() % stores.size()));
  }
}
