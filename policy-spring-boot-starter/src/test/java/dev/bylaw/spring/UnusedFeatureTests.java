package dev.bylaw.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verifyNoInteractions;

import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.testing.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.DeferredImportSelector;
import org.springframework.context.annotation.Import;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.web.servlet.function.support.RouterFunctionMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** An application with every library, a database and Redis, whose policies only guard requests. */
class UnusedFeatureTests {
  private static final Set<Thread> THREADS_BEFORE = Thread.getAllStackTraces().keySet();

  @AutoClose
  private static final TestServer server =
      TestServer.start(
          "policy.policies: [{id: all, statements: [{action: /**, condition: authenticated}]}]",
          Application.class);

  @Test
  void addsNoEndpoint() {
    assertThat(server.status("admin", "/policy/approvals")).isEqualTo(404);
    assertThat(server.status("admin", "/policy/console/")).isEqualTo(404);
    assertThat(server.bean(RequestMappingHandlerMapping.class).getHandlerMethods().values())
        .noneMatch(handler -> handler.getBeanType().getName().startsWith("dev.bylaw"));
    assertThat(server.bean(RouterFunctionMapping.class).getRouterFunction()).isNull();
  }

  @Test
  void addsNoThread() {
    assertThat(server.status(null, "/")).isEqualTo(401);
    Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
    started.removeAll(THREADS_BEFORE);

    assertThat(started)
        .extracting(Thread::getName)
        .isNotEmpty()
        .noneMatch(name -> name.startsWith("bylaw"));
  }

  @Test
  void opensNoConnection() {
    assertThat(server.bean(Approvals.class)).as("the features are set up").isNotNull();
    assertThat(server.status(null, "/")).isEqualTo(401);

    assertThat(server.bean(CountingDataSource.class).connections).hasValue(0);
    verifyNoInteractions(server.bean(RedisConnectionFactory.class));
  }

  /** All of Bylaw's auto-configurations, and none of Boot's that would connect on their own. */
  static class Features implements DeferredImportSelector {
    @Override
    public String[] selectImports(AnnotationMetadata application) {
      return ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
          .filter(name -> name.startsWith("dev.bylaw."))
          .toArray(String[]::new);
    }
  }

  @Import(Features.class)
  static class Application {
    @Bean
    CountingDataSource dataSource() {
      return new CountingDataSource();
    }

    @Bean
    RedisConnectionFactory redis() {
      return mock();
    }
  }

  static class CountingDataSource extends DriverManagerDataSource {
    final AtomicInteger connections = new AtomicInteger();

    CountingDataSource() {
      super("jdbc:h2:mem:unused");
    }

    @Override
    public Connection getConnection() throws SQLException {
      connections.incrementAndGet();
      return super.getConnection();
    }
  }
}
