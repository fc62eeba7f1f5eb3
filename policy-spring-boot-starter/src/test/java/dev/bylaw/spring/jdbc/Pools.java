package dev.bylaw.spring.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.util.UUID;

/** Pools such as Boot gives an application. They connect on first use. */
public final class Pools {
  private Pools() {}

  /** Returns the address of a new in-memory database. */
  public static String h2Url() {
    return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
  }

  /** Returns a pool for the address. */
  public static HikariDataSource of(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(2);
    return pool;
  }
}
