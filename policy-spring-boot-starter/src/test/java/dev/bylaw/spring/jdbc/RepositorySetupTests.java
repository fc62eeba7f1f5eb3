package dev.bylaw.spring.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.mock;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RepositoryAutoConfiguration;
import dev.bylaw.spring.cluster.Shop;
import dev.bylaw.spring.repository.PolicyRepository;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

class RepositorySetupTests {
  private static final String TEXT =
      "{id: own, tenantId: acme, statements: [{action: ['a:b', /reports]}]}";

  private final ApplicationContextRunner plain =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  PolicyAutoConfiguration.class, RepositoryAutoConfiguration.class))
          .withPropertyValues(
              "policy.policies[0].id=base", "policy.policies[0].statements[0].action=order:read");

  private final ApplicationContextRunner enabled =
      plain
          .withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class))
          .withPropertyValues(
              "policy.repository.enabled=on",
              "policy.repository.may-grant=a:*,/reports/**",
              "policy.repository.poll-interval=20ms",
              "spring.datasource.url=" + Pools.h2Url());

  @Test
  void theRepositoryIsOffUnlessEnabled() {
    plain.run(context -> assertThat(context).doesNotHaveBean(PolicyRepository.class));
  }

  @Test
  void evenALazyApplicationFollowsAnotherInstancesChanges() {
    enabled
        .withInitializer(lazy ->
            lazy.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
        .run(lazy -> {
          enabled.run(RepositorySetupTests::save);

          PolicyEngine engine = lazy.getBean(PolicyEngine.class);
          Action action = new Action("a:b", null);
          await().until(() -> engine.decide(Shop.principal("staff@acme"), action).permitted());
        });
  }

  @Test
  void storedPoliciesIgnoreCaseWhereTheServerDoes() {
    enabled.run(RepositorySetupTests::save);

    enabled.run(context ->
        assertThat(
                context
                    .getBean(PolicyEngine.class)
                    .decide(
                        Shop.principal("staff@acme"),
                        Request.builder("GET", "/REPORTS").ignoresPathCase(true).build())
                    .permitted())
            .isTrue());
  }

  @Test
  void healthNamesAFailingDatabaseAndDeniedTenants() {
    enabled.run(context -> {
      HealthIndicator health = context.getBean(HealthIndicator.class);
      JdbcTemplate sql = new JdbcTemplate(context.getBean(DataSource.class));
      save(context);
      assertThat(health.health().getStatus().getCode()).isEqualTo("UP");

      sql.update("UPDATE bylaw_policy_revision SET policy_text = '[', saved_at = 0");
      await().until(() -> health.health().getDetails().containsKey("deniedTenants"));
      sql.update("DROP TABLE bylaw_policy_revision");
      await().until(() -> health.health().getDetails().containsKey("error"));

      assertThat(health.health().getStatus().getCode()).isEqualTo("DEGRADED");
    });
  }

  @Test
  void whatWouldLeaveStoredPoliciesUnenforcedStopsStartUp() {
    assertFails(plain.withPropertyValues("policy.repository.enabled=true"), "there is no database");
    assertFails(plain.withPropertyValues("policy.repository.enable=true"), "repository.enable");
    assertFails(
        enabled.withPropertyValues("policy.repository.initialize-schema=never"),
        "schema/repository-1.sql");
    assertFails(
        enabled.withBean(
            PolicyEngine.class,
            () ->
                mock(
                    PolicyEngine.class,
                    delegatesTo(new PolicyLoader().add(new PolicySource("own", TEXT)).load()))),
        "has its own PolicyEngine");
  }

  @Test
  void theCeilingMustBeStatedThoughItMayBeEmpty() {
    ApplicationContextRunner on =
        plain
            .withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class))
            .withPropertyValues("policy.repository.enabled=true");

    assertFails(on, "policy.repository.may-grant does not say what tenants may grant");
    assertFails(
        on.withPropertyValues("policy.repository.may-grant=docs/**"),
        "may-grant: 'docs/**' is neither a path");
    on.withPropertyValues("policy.repository.may-grant=")
        .run(context ->
            assertThatThrownBy(() -> save(context))
                .hasMessageContaining("what a tenant may grant, which is nothing"));
  }

  private static void save(ApplicationContext context) {
    context
        .getBean(PolicyRepository.class)
        .save("acme", "own", TEXT, PolicyRepository.NEW, "admin");
  }

  private static void assertFails(ApplicationContextRunner runner, String problem) {
    runner.run(context -> assertThat(context).getFailure().hasStackTraceContaining(problem));
  }
}
