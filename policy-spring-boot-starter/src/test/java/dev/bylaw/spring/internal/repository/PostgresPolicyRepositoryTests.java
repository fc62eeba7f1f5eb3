package dev.bylaw.spring.internal.repository;

import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Postgres;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@NeedsServers
class PostgresPolicyRepositoryTests extends PolicyRepositoryTests {
  @AutoClose private static Postgres postgres;

  @BeforeAll
  static void start() throws Exception {
    postgres = new Postgres();
  }

  @Override
  String newDatabase() {
    new JdbcTemplate(new DriverManagerDataSource(postgres.url()))
        .execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    return postgres.url();
  }
}
