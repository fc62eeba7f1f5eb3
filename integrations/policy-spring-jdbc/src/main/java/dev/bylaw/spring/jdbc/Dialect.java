package dev.bylaw.spring.jdbc;

import dev.bylaw.spring.enforce.PolicySetupException;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The databases that Bylaw has tables for, and the little in which they differ. */
enum Dialect {
  POSTGRESQL,

  /** It writes commits to its file up to a second later, unless it is told to write now. */
  H2 {
    @Override
    void check(JdbcClient sql) {
      // Only an administrator sees users other than itself.
      String admins = "SELECT COUNT(*) FROM INFORMATION_SCHEMA.USERS WHERE IS_ADMIN";
      if (hasFile(sql) && sql.sql(admins).query(int.class).single() == 0) {
        throw new PolicySetupException(
            "The H2 user may not run CHECKPOINT, so a crash could undo what Bylaw has committed.",
            "Connect as an administrator, if need be through a DataSource named %s."
                .formatted(Database.BEAN_NAME));
      }
    }

    @Override
    void afterCommit(JdbcClient sql) {
      if (hasFile(sql)) {
        sql.sql("CHECKPOINT SYNC").update();
      }
    }

    private boolean hasFile(JdbcClient sql) {
      return sql.sql("SELECT DATABASE_PATH() IS NOT NULL").query(boolean.class).single();
    }
  },

  /** MariaDB too. */
  MYSQL {
    // A narrower character set sends what it lacks as '?', which makes different tenants one.
    @Override
    void check(JdbcClient sql) {
      String unicode =
          "SELECT @@character_set_client = 'utf8mb4' AND @@character_set_connection = 'utf8mb4'";
      if (!sql.sql(unicode).query(boolean.class).single()) {
        throw new PolicySetupException(
            "The connection's character set is not utf8mb4, so ids would not be compared exactly.",
            "Remove characterEncoding from the URL, or add a DataSource named %s without it."
                .formatted(Database.BEAN_NAME));
      }
    }

    @Override
    String scriptSuffix() {
      return "-mysql.sql";
    }

    @Override
    String firstRows(int count) {
      return " LIMIT " + count;
    }
  };

  /** Finds the dialect of a product, as its driver names it. */
  static Optional<Dialect> of(String product) {
    return switch (product) {
      case "PostgreSQL" -> Optional.of(POSTGRESQL);
      case "H2" -> Optional.of(H2);
      case "MySQL", "MariaDB" -> Optional.of(MYSQL);
      default -> Optional.empty();
    };
  }

  /** Throws, saying what to do, if this connection could not keep the stores exact. */
  void check(JdbcClient sql) {}

  /** Makes what was just committed outlast a crash. */
  void afterCommit(JdbcClient sql) {}

  String scriptSuffix() {
    return ".sql";
  }

  String firstRows(int count) {
    return " FETCH FIRST " + count + " ROWS ONLY";
  }
}
