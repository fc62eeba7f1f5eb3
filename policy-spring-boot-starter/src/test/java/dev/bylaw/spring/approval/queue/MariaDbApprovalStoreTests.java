package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;

@NeedsServers
class MariaDbApprovalStoreTests extends JdbcApprovalStoreContract {

  @Override
  DatabaseServer server() {
    return DatabaseServer.MARIADB;
  }
}
