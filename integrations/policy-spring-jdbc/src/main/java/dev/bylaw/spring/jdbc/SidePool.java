package dev.bylaw.spring.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/**
 * A few connections with the settings of the application's pool. A caller inside a transaction
 * already holds one of that pool's connections; were it to wait there for a second, as many callers
 * as the pool has connections would starve each other.
 */
final class SidePool {
  private static final int SIZE = 3;
  private static final int CONNECT_MILLIS = 5_000;
  private static final int REPLY_MILLIS = 10_000;
  private static final Set<Class<?>> TRANSPARENT =
      Set.of(LazyConnectionDataSourceProxy.class, TransactionAwareDataSourceProxy.class);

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

  /**
   * Returns null unless the source is a plain Hikari pool. A subclass or a wrapper may connect
   * otherwise, apart from Spring's two proxies that change only when a connection is taken.
   */
  static @Nullable SidePool beside(@Nullable DataSource source, String name) {
    if (source instanceof DelegatingDataSource proxy && TRANSPARENT.contains(proxy.getClass())) {
      return beside(proxy.getTargetDataSource(), name);
    }
    return source instanceof HikariDataSource main && main.getClass() == HikariDataSource.class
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
