package dev.bylaw.spring.jdbc;

import dev.bylaw.spring.enforce.PolicySetupException;
import java.sql.DatabaseMetaData;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/**
 * The tables of one feature, at the version that this release reads and writes.
 *
 * <p>Script N leads from version N - 1 to N, and records that as its last statement. A released
 * script never changes. H2 and MySQL commit at each change of a table, so there a crash or a second
 * instance can run a script again: a new one must bear that.
 *
 * @param component its row in {@code bylaw_schema}
 * @param settings the prefix of its settings, after {@code policy.}
 * @param alternative how to do without the tables, to follow "or"
 */
record Schema(String component, int version, String settings, String alternative) {

  Schema(String component, int version, String alternative) {
    this(component, version, component, alternative);
  }

  private static final int ABSENT = 0;

  /** A script may lose one race for the table of versions, and one for its own. */
  private static final int ATTEMPTS = 3;

  /** For the winner to finish, where its first table shows before its last statement. */
  private static final Duration PAUSE = Duration.ofMillis(250);

  private static final String VERSION = "SELECT version FROM bylaw_schema WHERE component = ?";

  /**
   * Runs the scripts that the database lacks, if the mode allows it. Throws, saying what to do,
   * unless the database then holds exactly this version.
   */
  void prepare(Database database, InitializeSchema mode) {
    if (!database.variesByCaller() && database.hasNoTarget()) {
      throw new PolicySetupException(
          "The tables for Bylaw's %s serve every caller, but the DataSource gives no connection outside a call."
              .formatted(component),
          "Give it a default target, or add a DataSource named %s, or %s."
              .formatted(Database.BEAN_NAME, alternative));
    }
    int installed = installedVersion(database);
    if (installed > version) {
      throw new PolicySetupException(
          "The database holds version %d of the tables for Bylaw's %s."
              .formatted(installed, component),
          "This release works with version " + version + "; use the one that they were made for.");
    }
    if (installed < version && !mayChange(database, mode)) {
      throw behind(installed, database.transact(sql -> database.dialect()));
    }
    for (int next = installed + 1; next <= version; next++) {
      migrate(database, next);
    }
  }

  /** Whether the database holds exactly this version. */
  boolean isInstalled(Database database) {
    return installedVersion(database) == version;
  }

  private void migrate(Database database, int target) {
    for (int attempt = 1; installedVersion(database) < target; attempt++) {
      try {
        database.write(sql -> runScript(database, sql, target));
        return;
      } catch (DataAccessException failure) {
        if (attempt == ATTEMPTS) {
          throw failure;
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      }
    }
  }

  private boolean runScript(Database database, JdbcClient sql, int target) {
    // Instances take turns, once there is a row to lock.
    boolean due =
        target == 1
            || sql.sql(VERSION + " FOR UPDATE").param(component).query(int.class).single() < target;
    if (due) {
      ScriptUtils.executeSqlScript(
          database.connection(),
          new ClassPathResource(script(target, database.dialect()), Schema.class.getClassLoader()));
    }
    return due;
  }

  private static boolean mayChange(Database database, InitializeSchema mode) {
    return switch (mode) {
      case ALWAYS -> true;
      case EMBEDDED ->
          database.transact(sql -> database.describe(DatabaseMetaData::getURL).contains(":h2:mem"));
      case NEVER -> false;
    };
  }

  private PolicySetupException behind(int installed, Dialect dialect) {
    String scripts =
        IntStream.rangeClosed(installed + 1, version)
            .mapToObj(step -> "classpath:" + script(step, dialect))
            .collect(Collectors.joining(" and then "));
    return new PolicySetupException(
        installed == ABSENT
            ? "The database has no tables for Bylaw's " + component + "."
            : "The database holds version %d of the tables for Bylaw's %s, and this release needs %d."
                .formatted(installed, component, version),
        "Run %s with your migrations, or set policy.%s.initialize-schema=always, or %s."
            .formatted(scripts, settings, alternative));
  }

  private String script(int step, Dialect dialect) {
    return "dev/bylaw/spring/schema/" + component + "-" + step + dialect.scriptSuffix();
  }

  private int installedVersion(Database database) {
    try {
      return database.transact(sql -> {
        String product = database.describe(DatabaseMetaData::getDatabaseProductName);
        Dialect.of(product).orElseThrow(() -> unsupported(product)).check(sql);
        return sql.sql(VERSION).param(component).query(int.class).optional().orElse(ABSENT);
      });
    } catch (BadSqlGrammarException noSuchTable) {
      return ABSENT;
    }
  }

  private PolicySetupException unsupported(String product) {
    return new PolicySetupException(
        "The tables for Bylaw's %s need PostgreSQL, MySQL, MariaDB or H2, and the database is %s."
            .formatted(component, product),
        "Add a DataSource named %s for one of those, or %s."
            .formatted(Database.BEAN_NAME, alternative));
  }
}
