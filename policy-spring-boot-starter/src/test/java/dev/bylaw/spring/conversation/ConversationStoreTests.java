package dev.bylaw.spring.conversation;

import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;
import org.junit.jupiter.api.Nested;

class ConversationStoreTests {

  @Nested
  class OnH2 extends ConversationStoreContract {
    @Override
    DatabaseServer server() {
      return DatabaseServer.H2;
    }
  }

  @Nested
  @NeedsServers
  class OnPostgres extends ConversationStoreContract {
    @Override
    DatabaseServer server() {
      return DatabaseServer.POSTGRESQL;
    }
  }

  @Nested
  @NeedsServers
  class OnMySql extends ConversationStoreContract {
    @Override
    DatabaseServer server() {
      return DatabaseServer.MYSQL;
    }
  }

  @Nested
  @NeedsServers
  class OnMariaDb extends ConversationStoreContract {
    @Override
    DatabaseServer server() {
      return DatabaseServer.MARIADB;
    }
  }
}
