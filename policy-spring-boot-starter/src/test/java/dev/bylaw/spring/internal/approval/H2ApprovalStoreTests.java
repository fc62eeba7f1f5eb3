package dev.bylaw.spring.internal.approval;

import dev.bylaw.spring.internal.jdbc.Database;
import dev.bylaw.spring.internal.jdbc.InitializeSchema;
import dev.bylaw.spring.internal.jdbc.Pools;
import org.junit.jupiter.api.AutoClose;

class H2ApprovalStoreTests extends ApprovalStoreContract {
  @AutoClose
  private static final ApprovalStore store =
      JdbcApprovalStore.open(
          new Database(Pools.of(Pools.h2Url()), "test"), InitializeSchema.EMBEDDED, true);

  @Override
  ApprovalStore store() {
    return store;
  }
}
