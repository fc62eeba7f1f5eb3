package dev.bylaw.spring.jdbc;

import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;

@NeedsServers
class PostgresPolicyRepositoryTests extends PolicyRepositoryTests {

  @Override
  String newDatabase() {
    return DatabaseServer.POSTGRESQL.newDatabase();
  }
}
