package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.cluster.DatabaseServer;

class H2ApprovalStoreTests extends JdbcApprovalStoreContract {

  @Override
  DatabaseServer server() {
    return DatabaseServer.H2;
  }
}
