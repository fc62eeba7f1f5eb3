package dev.bylaw.spring.cluster;

import dev.bylaw.spring.jdbc.Pools;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The supported databases. Each server starts on first use, and serves the whole test run. */
@SuppressWarnings("ImmutableEnumChecker") // Each constant remembers its running server.
public enum DatabaseServer {
  H2,
  POSTGRESQL,
  MYSQL,
  MARIADB;

  private UnaryOperator<String> urls;

  /** Returns the address of a new, empty database. */
  public synchronized String newDatabase() {
    if (this == H2) {
      return Pools.h2Url();
    }
    if (urls == null) {
      urls = start();
    }
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    new JdbcTemplate(new DriverManagerDataSource(urls.apply(this == POSTGRESQL ? "postgres" : "")))
        .execute("CREATE DATABASE " + name);
    return urls.apply(name);
  }

  private UnaryOperator<String> start() {
    try {
      return this == POSTGRESQL
          ? closedAtExit(new Postgres())::url
          : closedAtExit(this == MYSQL ? MySql.mysql() : MySql.mariaDb())::url;
    } catch (Exception failure) {
      throw new IllegalStateException(this + " did not start", failure);
    }
  }

  private static <T extends AutoCloseable> T closedAtExit(T server) {
    Runtime.getRuntime().addShutdownHook(new Thread(new FutureTask<>(() -> close(server))));
    return server;
  }

  private static boolean close(AutoCloseable server) throws Exception {
    server.close();
    return true;
  }
}
