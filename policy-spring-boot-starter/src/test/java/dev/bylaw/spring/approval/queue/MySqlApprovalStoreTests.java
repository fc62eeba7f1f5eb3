package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;

@NeedsServers
class MySqlApprovalStoreTests extends JdbcApprovalStoreContract {

  @Override
  DatabaseServer server() {
    return DatabaseServer.MYSQL;
  }
}
