package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.approval.queue.ApprovalSetupTests.queue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.zaxxer.hikari.HikariDataSource;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RepositoryAutoConfiguration;
import dev.bylaw.spring.jdbc.Pools;
import dev.bylaw.spring.repository.PolicyRepository;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** The stores behind an application's own {@code DataSource}: a router, a wrapper or a stranger. */
class ApprovalDataSourceTests {
  private static final ThreadLocal<String> REGION = new InheritableThreadLocal<>();

  @AutoClose private final HikariDataSource east = Pools.of(Pools.h2Url());
  @AutoClose private final HikariDataSource west = Pools.of(Pools.h2Url());

  private final ApplicationContextRunner withoutRule =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  DataSourceAutoConfiguration.class,
                  PolicyAutoConfiguration.class,
                  ApprovalAutoConfiguration.class,
                  RepositoryAutoConfiguration.class))
          .withPropertyValues("policy.locations=optional:classpath:none/");

  private final ApplicationContextRunner withRule =
      withoutRule.withPropertyValues(
          "policy.tools.policies[0].id=all", "policy.tools.policies[0].default=require_approval");

  private final ApplicationContextRunner withRepository =
      withoutRule.withPropertyValues(
          "policy.repository.enabled=true", "policy.repository.may-grant=doc:*");

  @AfterEach
  void leaveRegion() {
    REGION.remove();
  }

  @Test
  void anApplicationThatNeedsNoTablesOpensNoConnection() {
    withoutRule
        .withPropertyValues("policy.approvals.initialize-schema=always")
        .withBean(DataSource.class, () -> router(east))
        .run(context -> {
          context.getBean(ApprovalStore.class).deleteExpiredBefore(Instant.now());
          assertThat(east.isRunning()).isFalse();
        });
    withoutRule
        .withBean(DataSource.class, () -> router(null))
        .run(context -> assertThat(context).hasNotFailed());
  }

  @Test
  void eachRequestGoesWhereTheRouterSendsItsCaller() {
    for (DataSource source :
        List.of(router(null), new LazyConnectionDataSourceProxy(router(null)), router(east))) {
      REGION.remove();
      withRule
          .withBean(DataSource.class, () -> source)
          .run(context -> {
            REGION.set("east");
            String first = queue(context);
            REGION.set("west");
            String second = queue(context);

            assertThat(ids(east, "bylaw_approval")).containsExactly(first);
            assertThat(ids(west, "bylaw_approval")).containsExactly(second);
          });
    }
  }

  @Test
  void aDatabaseThatOnlyCallersReachIsCleanedUpByThem() {
    withRule
        .withBean(DataSource.class, () -> router(null))
        .run(context -> {
          context.stop();
          REGION.set("west");
          queue(context);
          new JdbcTemplate(west).update("UPDATE bylaw_approval SET expires_at = 1");
          REGION.remove();
          context.getBean(ApprovalStore.class).deleteExpiredBefore(Instant.ofEpochMilli(2));

          REGION.set("west");
          String recent = queue(context);

          assertThat(ids(west, "bylaw_approval")).containsExactly(recent);
        });
  }

  @Test
  void tablesAreInTheSchemaThatAWrapperChooses() {
    new JdbcTemplate(east).execute("CREATE SCHEMA shop");
    DataSource inSchema =
        new DelegatingDataSource(east) {
          @Override
          public Connection getConnection() throws SQLException {
            Connection connection = super.getConnection();
            connection.setSchema("SHOP");
            return connection;
          }
        };

    withRule
        .withPropertyValues("policy.repository.enabled=true", "policy.repository.may-grant=doc:*")
        .withBean(DataSource.class, () -> inSchema)
        .run(context -> {
          String id = queue(context);

          assertThat(ids(east, "shop.bylaw_approval")).containsExactly(id);
          assertThat(ids(east, "shop.bylaw_policy_revision")).isEmpty();
        });
  }

  @Test
  void storedPoliciesStayInTheRoutersDefaultWhoeverSavesThem() {
    withRepository
        .withBean(DataSource.class, () -> router(east))
        .run(context -> {
          REGION.set("west");
          String text = "{id: own, tenantId: acme, statements: [{action: 'doc:read'}]}";
          context.getBean(PolicyRepository.class).save("acme", "own", text, 0, "admin");

          assertThat(ids(east, "bylaw_policy_revision")).containsExactly("1");
          assertThat(west.isRunning()).isFalse();
        });
  }

  @Test
  void storedPoliciesNeedOneDatabaseForAllCallers() {
    withRepository
        .withBean(DataSource.class, () -> router(null))
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContaining("gives no connection outside a call")
                .hasMessageContaining("policyDataSource"));
  }

  @Test
  void anotherDatabaseIsNamedWithTheWaysOut() throws Exception {
    DataSource oracle = oracle();
    withRule
        .withBean(DataSource.class, () -> oracle)
        .run(context ->
            assertThat(context)
                .getFailure()
                .rootCause()
                .hasMessage(
                    "The tables for Bylaw's approvals need PostgreSQL, MySQL, MariaDB or H2, and"
                        + " the database is Oracle. Add a DataSource named policyDataSource for"
                        + " one of those, or declare an ApprovalStore bean, or set"
                        + " policy.approvals.store=memory."));
    withRepository
        .withBean(DataSource.class, () -> oracle)
        .run(context ->
            assertThat(context).getFailure().hasMessageContaining("the database is Oracle"));
  }

  @Test
  void anApplicationsOwnStoreReplacesOurs() throws Exception {
    DataSource oracle = oracle();
    ApprovalStore own = new MemoryApprovalStore();
    withRule
        .withBean(DataSource.class, () -> oracle)
        .withBean(ApprovalStore.class, () -> own)
        .run(context -> assertThat(own.find("acme", queue(context), Instant.now())).isPresent());
  }

  private static DataSource oracle() throws SQLException {
    DataSource source = mock(DataSource.class, RETURNS_DEEP_STUBS);
    when(source.getConnection().getMetaData().getDatabaseProductName()).thenReturn("Oracle");
    return source;
  }

  private DataSource router(DataSource fallback) {
    AbstractRoutingDataSource router =
        new AbstractRoutingDataSource() {
          @Override
          protected Object determineCurrentLookupKey() {
            return REGION.get();
          }
        };
    router.setTargetDataSources(Map.of("east", east, "west", west));
    if (fallback != null) {
      router.setDefaultTargetDataSource(fallback);
    }
    router.initialize();
    return router;
  }

  /** The first column of each row. */
  private static List<String> ids(DataSource source, String table) {
    return new JdbcTemplate(source).query("SELECT * FROM " + table, (row, i) -> row.getString(1));
  }
}
