package dev.bylaw.spring.method;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabase;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

/** The check beside a real transaction, cache and executor. */
class AdviceOrderTests {
  private final ApplicationContextRunner runner =
      Contexts.with(
              """
              policy.policies:
                - id: orders
                  statements:
                    - {action: 'order:list', condition: hasRole('SUPPORT')}
                    - {action: 'order:read', condition: resource.owner == principal.id}
              """)
          .withUserConfiguration(Infrastructure.class, Service.class);

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aCacheHitIsCheckedToo() {
    runner.run(context -> {
      Service service = context.getBean(Service.class);
      signIn("support", "ROLE_SUPPORT");
      service.list();
      service.cached("support");
      service.cached("support");
      signIn("customer");

      assertThatThrownBy(service::list).isInstanceOf(PolicyDeniedException.class);
      assertThatThrownBy(() -> service.cached("support")).isInstanceOf(PolicyDeniedException.class);
      assertThat(context.getBean(AuditTrail.class).lines())
          .containsExactly(
              "order:list allow",
              "order:read allow",
              "order:read allow",
              "order:list deny",
              "order:read deny");
    });
  }

  @Test
  void anAsyncMethodIsCheckedOnTheCallersThread() {
    runner.run(context -> {
      Service service = context.getBean(Service.class);
      signIn("support", "ROLE_SUPPORT");
      assertThat(service.export().get()).isNotSameAs(Thread.currentThread());
      signIn("customer");
      assertThatThrownBy(service::export).isInstanceOf(PolicyDeniedException.class);
    });
  }

  @Test
  void aBeanInACycleStillRollsBack() {
    runner
        .withAllowCircularReferences(true)
        .withBean(SelfAware.class)
        .run(context -> {
          signIn("customer");
          assertThatThrownBy(context.getBean(SelfAware.class)::visit)
              .isInstanceOf(PolicyDeniedException.class);
          assertThat(context.getBean(JdbcTemplate.class).queryForList("select owner from visits"))
              .isEmpty();
        });
  }

  @Test
  void aRefusedResultRollsItsTransactionBack() {
    runner.run(context -> {
      Service service = context.getBean(Service.class);
      signIn("customer");
      service.visit("customer");

      assertThatThrownBy(() -> service.visit("other")).isInstanceOf(PolicyDeniedException.class);
      assertThat(
              context
                  .getBean(JdbcTemplate.class)
                  .queryForList("select owner from visits", String.class))
          .containsExactly("customer");
    });
  }

  @Test
  void aMethodCheckedByItsResultDoesNotRunForAnUnknownCaller() {
    runner.run(context -> {
      assertThatThrownBy(() -> context.getBean(Service.class).visitWithoutTransaction("other"))
          .isInstanceOf(PolicyDeniedException.class);
      assertThat(context.getBean(JdbcTemplate.class).queryForList("select owner from visits"))
          .isEmpty();
    });
  }

  @Test
  void aBeanWithAnInterfaceIsStillInjectedByItsClass() {
    runner
        .withBean(Job.class)
        .run(context ->
            assertThatThrownBy(context.getBean(Job.class)::run)
                .isInstanceOf(PolicyDeniedException.class));
  }

  static class Job implements Runnable {
    @Override
    @PolicyCheck(action = "order:list")
    public void run() {}
  }

  public record Order(String owner) {}

  static class SelfAware {
    @Autowired SelfAware self;
    @Autowired JdbcTemplate jdbc;

    @Transactional
    @PolicyCheck(action = "order:read", resource = "#result")
    public Order visit() {
      jdbc.update("insert into visits values ('other')");
      return new Order("other");
    }
  }

  static class Service {
    @Autowired JdbcTemplate jdbc;

    @Cacheable("lists")
    @PolicyCheck(action = "order:list")
    public String list() {
      return "orders";
    }

    @Cacheable("orders")
    @PolicyCheck(action = "order:read", resource = "#result")
    public Order cached(String owner) {
      return new Order(owner);
    }

    @Async
    @PolicyCheck(action = "order:list")
    public Future<Thread> export() {
      return CompletableFuture.completedFuture(Thread.currentThread());
    }

    @Transactional
    @PolicyCheck(action = "order:read", resource = "#result")
    public Optional<Order> visit(String owner) {
      return Optional.of(visitWithoutTransaction(owner));
    }

    @PolicyCheck(action = "order:read", resource = "#result")
    public Order visitWithoutTransaction(String owner) {
      jdbc.update("insert into visits values (?)", owner);
      return new Order(owner);
    }
  }

  @EnableAsync
  @EnableCaching(order = Ordered.HIGHEST_PRECEDENCE)
  @EnableTransactionManagement
  static class Infrastructure {
    @Bean
    EmbeddedDatabase database() {
      return new EmbeddedDatabaseBuilder()
          .setType(EmbeddedDatabaseType.H2)
          .generateUniqueName(true)
          .build();
    }

    @Bean
    JdbcTemplate jdbc(DataSource database) {
      JdbcTemplate jdbc = new JdbcTemplate(database);
      jdbc.execute("create table visits (owner varchar)");
      return jdbc;
    }

    @Bean
    PlatformTransactionManager transactions(DataSource database) {
      return new DataSourceTransactionManager(database);
    }

    @Bean
    CacheManager caches() {
      return new ConcurrentMapCacheManager();
    }
  }
}
