package dev.bylaw.spring.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.support.DatabaseMetaDataCallback;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.jdbc.support.MetaDataAccessException;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The application's database, in transactions of our own. They never join the caller's: a refusal
 * rolls that one back, which would lose the request that it had just queued, and any rollback would
 * make a spent approval good again.
 *
 * <p>Any {@code DataSource} but a plain pool is used as it is, and may choose a database or schema
 * by what it finds on the calling thread.
 */
public final class Database implements AutoCloseable {
  /** The bean that is used in preference to the application's main {@code DataSource}. */
  public static final String BEAN_NAME = "policyDataSource";

  private static final boolean HIKARI_PRESENT =
      ClassUtils.isPresent("com.zaxxer.hikari.HikariDataSource", Database.class.getClassLoader());

  /** InnoDB locks index entries one by one, so even writes of single rows can deadlock. */
  private static final int ATTEMPTS = 5;

  private final @Nullable SidePool sidePool;

  /** They know nothing of their callers, so that a router sends them all to one place. */
  private final @Nullable ExecutorService ownThreads;

  private final DataSource dataSource;
  private final TransactionTemplate transactions;
  private final JdbcClient client;

  /** One less than the pool has connections, if it is shared with the callers. */
  private final Semaphore secondConnections;

  /**
   * Opens no connection yet.
   *
   * @param name tells this user's pool from others in logs and metrics
   * @param poolSize the most connections that the application's source has, if that is known
   * @param byCaller whether each transaction goes where its caller's own would, and not to a
   *     router's default
   */
  public Database(
      DataSource applications, String name, @Nullable Integer poolSize, boolean byCaller) {
    sidePool = HIKARI_PRESENT ? SidePool.beside(applications, name) : null;
    boolean detached = sidePool == null && !byCaller;
    ownThreads = detached ? Executors.newCachedThreadPool(task -> ownThread(task, name)) : null;
    JdbcTransactionManager manager =
        new JdbcTransactionManager(sidePool != null ? sidePool.dataSource() : applications);
    // The manager looks through a transaction-aware proxy, and so must we.
    dataSource = Objects.requireNonNull(manager.getDataSource());
    transactions = new TransactionTemplate(manager);
    transactions.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    transactions.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
    client = JdbcClient.create(dataSource);
    int shared = sidePool == null && poolSize != null ? poolSize : 0;
    secondConnections = new Semaphore(shared > 0 ? shared - 1 : Integer.MAX_VALUE);
  }

  /** Whether what one transaction found, such as the tables, may be missing in the next. */
  boolean variesByCaller() {
    return sidePool == null && ownThreads == null;
  }

  /** Whether the {@code DataSource} has nowhere to send us, as a router without a default. */
  boolean hasNoTarget() {
    return sidePool == null && onChosenThread(this::failsToRoute);
  }

  /**
   * Runs the work in a transaction of its own, which is committed when this returns. Callers that
   * hold every connection of a shared pool would wait for each other, so the last of them fails at
   * once, and its connection serves the rest.
   */
  <T> T transact(Function<JdbcClient, T> work) {
    int second = TransactionSynchronizationManager.hasResource(dataSource) ? 1 : 0;
    if (!secondConnections.tryAcquire(second)) {
      throw new CannotGetJdbcConnectionException(
          "Every connection of the pool is held by a transaction that needs a second. Enlarge the pool, or add a DataSource named %s."
              .formatted(BEAN_NAME));
    }
    try {
      return onChosenThread(() -> commit(work));
    } finally {
      secondConnections.release(second);
    }
  }

  /** Runs one query in a transaction of its own. */
  <T> List<T> list(String query, RowMapper<T> mapper, Object... values) {
    return transact(sql -> sql.sql(query).params(values).query(mapper).list());
  }

  /** Like {@link #transact}, and once this returns no crash undoes the work. */
  <T> T write(Function<JdbcClient, T> work) {
    return transact(sql -> {
      Dialect dialect = dialect();
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void afterCommit() {
              dialect.afterCommit(sql);
            }
          });
      return work.apply(sql);
    });
  }

  /** Within a transaction, returns the clause that ends a query after so many rows. */
  String firstRows(int count) {
    return dialect().firstRows(count);
  }

  /** The dialect of the running transaction, in a database that a {@link Schema} has accepted. */
  Dialect dialect() {
    return Dialect.of(describe(DatabaseMetaData::getDatabaseProductName)).orElseThrow();
  }

  /** Asks the driver about the database of the running transaction. */
  String describe(DatabaseMetaDataCallback<String> question) {
    try {
      return question.processMetaData(connection().getMetaData());
    } catch (SQLException | MetaDataAccessException failure) {
      throw new DataAccessResourceFailureException("The database cannot be identified", failure);
    }
  }

  /** The connection of the running transaction. */
  Connection connection() {
    Assert.state(
        TransactionSynchronizationManager.hasResource(dataSource),
        "No transaction is running, so nothing would close the connection");
    return DataSourceUtils.getConnection(dataSource);
  }

  DataSource dataSource() {
    return dataSource;
  }

  @Override
  public void close() {
    if (sidePool != null) {
      sidePool.close();
    }
    if (ownThreads != null) {
      ownThreads.shutdown();
    }
  }

  private <T> T commit(Function<JdbcClient, T> work) {
    for (int attempt = 1; ; attempt++) {
      try {
        return Objects.requireNonNull(transactions.execute(status -> work.apply(client)));
      } catch (ConcurrencyFailureException failure) {
        if (attempt == ATTEMPTS || !failure.contains(SQLTransactionRollbackException.class)) {
          throw failure;
        }
      }
    }
  }

  private <T> T onChosenThread(Supplier<T> work) {
    try {
      return ownThreads != null
          ? CompletableFuture.supplyAsync(work, ownThreads).join()
          : work.get();
    } catch (CompletionException failure) {
      if (failure.getCause() != null) {
        ReflectionUtils.rethrowRuntimeException(failure.getCause());
      }
      throw failure;
    }
  }

  private static Thread ownThread(Runnable task, String name) {
    Thread thread = new Thread(null, task, name, 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    return thread;
  }

  private boolean failsToRoute() {
    try (Connection connection = dataSource.getConnection()) {
      connection.getMetaData(); // A lazy proxy connects only now.
      return false;
    } catch (SQLException down) {
      return false; // There is a target, and the next transaction reports its failure.
    } catch (RuntimeException unrouted) {
      return true;
    }
  }
}
