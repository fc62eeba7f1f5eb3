package dev.bylaw.spring.internal.approval;

import dev.bylaw.spring.cluster.DatabaseServer;

class H2ApprovalStoreTests extends JdbcApprovalStoreContract {

  @Override
  DatabaseServer server() {
    return DatabaseServer.H2;
  }
}
