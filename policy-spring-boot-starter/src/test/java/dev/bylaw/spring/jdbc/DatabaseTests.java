package dev.bylaw.spring.jdbc;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.bylaw.spring.internal.config.Databases;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.boot.jdbc.metadata.HikariDataSourcePoolMetadata;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;

class DatabaseTests {
  @AutoClose private final HikariDataSource pool = Pools.of(Pools.h2Url());
  @AutoClose private final Database database = new Database(pool, "test", null, false);

  @Test
  void ourWorkOutlivesTheCallersRollbackWhateverTheDataSource() {
    DataSource plain = new DriverManagerDataSource(Pools.h2Url());
    assertOutlivesRollback(pool);
    assertOutlivesRollback(new TransactionAwareDataSourceProxy(plain));
  }

  @Test
  void callersThatHoldEveryConnectionOfThePoolAreStillServed() {
    JdbcTransactionManager manager = new JdbcTransactionManager(pool);
    int size = pool.getMaximumPoolSize();
    CyclicBarrier allHold = new CyclicBarrier(size);

    assertThat(
            race(
                size,
                i -> {
                  TransactionStatus callers = manager.getTransaction(null);
                  allHold.await();
                  int one = database.transact(sql -> sql.sql("SELECT 1").query(int.class).single());
                  allHold.await();
                  manager.rollback(callers);
                  return one;
                }))
        .containsOnly(1);
  }

  @Test
  void inAPoolOfAnotherKindTheLastOfThemFailsSoThatTheRestAreServed() {
    try (HikariDataSource other = new HikariDataSource() {}) {
      other.setJdbcUrl(Pools.h2Url());
      other.setMaximumPoolSize(3);
      DefaultListableBeanFactory beans = new DefaultListableBeanFactory();
      beans.registerSingleton("pool", other);
      beans.registerSingleton(
          "sizes",
          (DataSourcePoolMetadataProvider) source -> new HikariDataSourcePoolMetadata(other));
      Database shared = Databases.find(beans, "test");
      JdbcTransactionManager manager = new JdbcTransactionManager(other);
      CyclicBarrier allHold = new CyclicBarrier(3);

      assertThat(
              race(
                  3,
                  i -> {
                    TransactionStatus callers = manager.getTransaction(null);
                    allHold.await();
                    try {
                      return shared.transact(sql -> sql.sql("SELECT 1").query(int.class).single());
                    } catch (CannotGetJdbcConnectionException refused) {
                      return 0;
                    } finally {
                      manager.rollback(callers);
                    }
                  }))
          .containsExactlyInAnyOrder(0, 1, 1);
    }
  }

  @Test
  void springsTransparentProxiesKeepTheSidePool() throws Exception {
    DataSource proxies =
        new TransactionAwareDataSourceProxy(new LazyConnectionDataSourceProxy(pool));
    try (Database beside = new Database(proxies, "beside", null, false);
        Connection first = pool.getConnection();
        Connection last = pool.getConnection()) {
      assertThat(List.of(first, last)).hasSize(pool.getMaximumPoolSize());
      assertThat(beside.<Integer>transact(sql -> sql.sql("SELECT 1").query(int.class).single()))
          .isOne();
    }
  }

  @Test
  void ofSeveralDataSourcesOnlyTheNamedOneIsChosen() {
    DefaultListableBeanFactory beans = new DefaultListableBeanFactory();
    DataSource named = new DriverManagerDataSource(Pools.h2Url());
    beans.registerSingleton("orders", pool);
    beans.registerSingleton("reports", new DriverManagerDataSource(Pools.h2Url()));
    assertThat(Databases.find(beans, "test")).isNull();

    beans.registerSingleton("policyDataSource", named);
    assertThat(Databases.find(beans, "test").dataSource()).isSameAs(named);
  }

  private static void assertOutlivesRollback(DataSource source) {
    JdbcClient callers = JdbcClient.create(source);
    callers.sql("CREATE TABLE note (author VARCHAR)").update();
    try (Database ours = new Database(source, "ours", null, false)) {
      new TransactionTemplate(new JdbcTransactionManager(source))
          .executeWithoutResult(status -> {
            callers.sql("INSERT INTO note VALUES ('caller')").update();
            ours.transact(sql -> sql.sql("INSERT INTO note VALUES ('bylaw')").update());
            status.setRollbackOnly();
          });
    }
    assertThat(callers.sql("SELECT author FROM note").query(String.class).list())
        .containsExactly("bylaw");
  }
}
