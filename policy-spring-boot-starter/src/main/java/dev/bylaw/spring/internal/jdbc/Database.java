package dev.bylaw.spring.internal.jdbc;

import java.sql.Connection;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.jdbc.metadata.CompositeDataSourcePoolMetadataProvider;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadata;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The application's database, in transactions of our own. They never join the caller's: a refusal
 * rolls that one back, which would lose the request that it had just queued, and any rollback would
 * make a spent approval good again.
 */
public final class Database implements AutoCloseable {
  /** The bean that is used in preference to the application's main {@code DataSource}. */
  static final String BEAN_NAME = "policyDataSource";

  private static final boolean HIKARI_PRESENT =
      JdbcSupport.isPresent("com.zaxxer.hikari.HikariDataSource");

  private final @Nullable SidePool sidePool;
  private final DataSource dataSource;
  private final TransactionTemplate transactions;
  private final JdbcClient client;

  /** One less than the pool has connections, if it is shared with the callers. */
  private final Semaphore secondConnections;

  /** Opens no connection yet. The name tells this user's pool from others in logs and metrics. */
  public Database(DataSource applications, String name) {
    this(applications, name, null);
  }

  private Database(DataSource applications, String name, @Nullable Integer poolSize) {
    sidePool = HIKARI_PRESENT ? SidePool.beside(applications, name) : null;
    JdbcTransactionManager manager =
        new JdbcTransactionManager(sidePool != null ? sidePool.dataSource() : applications);
    // The manager looks through a transaction-aware proxy, and so must we.
    dataSource = Objects.requireNonNull(manager.getDataSource());
    transactions = new TransactionTemplate(manager);
    transactions.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    transactions.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
    client = JdbcClient.create(dataSource);
    secondConnections =
        new Semaphore(
            sidePool == null && poolSize != null && poolSize > 0
                ? poolSize - 1
                : Integer.MAX_VALUE);
  }

  /** Returns the application's database, or null if it has none, or several and no main one. */
  public static @Nullable Database find(ListableBeanFactory beans, String name) {
    DataSource dataSource =
        beans.containsBean(BEAN_NAME)
            ? beans.getBean(BEAN_NAME, DataSource.class)
            : beans.getBeanProvider(DataSource.class).getIfUnique();
    if (dataSource == null) {
      return null;
    }
    DataSourcePoolMetadata pool =
        new CompositeDataSourcePoolMetadataProvider(
                beans.getBeanProvider(DataSourcePoolMetadataProvider.class).stream().toList())
            .getDataSourcePoolMetadata(dataSource);
    return new Database(dataSource, name, pool != null ? pool.getMax() : null);
  }

  /**
   * Runs the work in a transaction of its own, which is committed when this returns. Callers that
   * hold every connection of a shared pool would wait for each other, so the last of them fails at
   * once, and its connection serves the rest.
   */
  public <T> T transact(Function<JdbcClient, T> work) {
    int second = TransactionSynchronizationManager.hasResource(dataSource) ? 1 : 0;
    if (!secondConnections.tryAcquire(second)) {
      throw new CannotGetJdbcConnectionException(
          "Every connection of the pool is held by a transaction that needs a second. Enlarge the pool, or add a DataSource named "
              + BEAN_NAME
              + ".");
    }
    try {
      return Objects.requireNonNull(transactions.execute(status -> work.apply(client)));
    } finally {
      secondConnections.release(second);
    }
  }

  void withConnection(Consumer<Connection> work) {
    transactions.executeWithoutResult(
        status -> work.accept(DataSourceUtils.getConnection(dataSource)));
  }

  DataSource dataSource() {
    return dataSource;
  }

  @Override
  public void close() {
    if (sidePool != null) {
      sidePool.close();
    }
  }
}
