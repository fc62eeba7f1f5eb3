package dev.bylaw.spring.internal.jdbc;

import dev.bylaw.spring.internal.enforce.PolicySetupException;
import java.sql.Connection;
import org.springframework.boot.jdbc.EmbeddedDatabaseConnection;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/**
 * The tables of one feature, at the version that this release reads and writes.
 *
 * @param component its row in {@code bylaw_schema}, and its settings' prefix after {@code policy.}
 * @param alternative the setting that does without the tables
 */
public record Schema(String component, int version, String alternative) {
  private static final int ABSENT = 0;

  /** Each feature's script may lose one race for the table of versions, and one for its own. */
  private static final int ATTEMPTS = 3;

  /** Creates the tables if they are missing and the mode asks for it. */
  public void initialize(Database database, InitializeSchema mode) {
    boolean wanted =
        switch (mode) {
          case ALWAYS -> true;
          case EMBEDDED -> EmbeddedDatabaseConnection.isEmbedded(database.dataSource());
          case NEVER -> false;
        };
    for (int attempt = 1; wanted && installedVersion(database) == ABSENT; attempt++) {
      try {
        database.withConnection(this::runScript);
        return;
      } catch (DataAccessException failure) {
        if (attempt == ATTEMPTS) {
          throw failure;
        }
      }
    }
  }

  /** Throws, saying what to do, unless the database holds exactly this version. */
  public void verify(Database database) {
    int installed = installedVersion(database);
    if (installed == ABSENT) {
      throw new PolicySetupException(
          "The database has no tables for Bylaw's " + component + ".",
          ("Run classpath:%s (PostgreSQL or H2) with your migrations, or set"
                  + " policy.%s.initialize-schema=always, or set %s.")
              .formatted(script(), component, alternative));
    }
    if (installed != version) {
      throw new PolicySetupException(
          "The database holds version %d of the tables for Bylaw's %s."
              .formatted(installed, component),
          "This release works with version " + version + "; use the one that they were made for.");
    }
  }

  private void runScript(Connection connection) {
    ScriptUtils.executeSqlScript(
        connection, new ClassPathResource(script(), Schema.class.getClassLoader()));
  }

  private String script() {
    return "dev/bylaw/spring/schema/" + component + "-" + version + ".sql";
  }

  private int installedVersion(Database database) {
    try {
      return database.transact(
          sql ->
              sql.sql("SELECT version FROM bylaw_schema WHERE component = ?")
                  .param(component)
                  .query(Integer.class)
                  .optional()
                  .orElse(ABSENT));
    } catch (BadSqlGrammarException noSuchTable) {
      return ABSENT;
    }
  }
}
