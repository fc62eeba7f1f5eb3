package dev.bylaw.spring.internal.jdbc;

import com.zaxxer.hikari.HikariConfigMXBean;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.jdbc.DataSourceUnwrapper;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/**
 * A few connections with the settings of the application's pool. A caller inside a transaction
 * already holds one of that pool's connections; were it to wait there for a second, as many callers
 * as the pool has connections would starve each other.
 */
final class SidePool {
  private static final int SIZE = 3;
  private static final int CONNECT_MILLIS = 5_000;
  private static final int REPLY_MILLIS = 10_000;

  private final HikariDataSource pool = new HikariDataSource();

  private SidePool(HikariDataSource main, String name) {
    main.copyStateTo(pool);
    pool.setPoolName(name);
    pool.setMinimumIdle(0);
    pool.setMaximumPoolSize(SIZE);
    pool.setConnectionTimeout(CONNECT_MILLIS);
    // Without a first attempt outside the pool, which no timeout would bound.
    pool.setInitializationFailTimeout(-1);
    if (pool.getCredentialsProvider() == null) {
      // Follows a password that is rotated at run time.
      pool.setCredentialsProvider(main::getCredentials);
    }
  }

  /** Returns null unless the source is a plain Hikari pool: a subclass may connect otherwise. */
  static @Nullable SidePool beside(DataSource source, String name) {
    HikariDataSource main =
        DataSourceUnwrapper.unwrap(source, HikariConfigMXBean.class, HikariDataSource.class);
    return main != null && main.getClass() == HikariDataSource.class
        ? new SidePool(main, name)
        : null;
  }

  /** Its connections give up on a server that has gone silent, as drivers by default never do. */
  DataSource dataSource() {
    return new DelegatingDataSource(pool) {
      @Override
      public Connection getConnection() throws SQLException {
        Connection connection = super.getConnection();
        try {
          connection.setNetworkTimeout(Runnable::run, REPLY_MILLIS);
          return connection;
        } catch (SQLException failure) {
          connection.close();
          throw failure;
        }
      }
    };
  }

  void close() {
    pool.close();
  }
}
