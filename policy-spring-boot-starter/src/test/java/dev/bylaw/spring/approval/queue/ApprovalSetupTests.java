package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.cluster.Shop;
import dev.bylaw.spring.testing.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.csrf.CsrfFilter;

@ExtendWith(OutputCaptureExtension.class)
class ApprovalSetupTests {
  private static final PolicyScope SUPPORT =
      PolicyScope.current().withSender(Shop.principal("support@acme"));

  private final ApplicationContextRunner plain =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(PolicyAutoConfiguration.class, ApprovalAutoConfiguration.class))
          .withPropertyValues(
              "policy.locations=optional:classpath:none/",
              "policy.tools.policies[0].id=all",
              "policy.tools.policies[0].default=require_approval");

  private final ApplicationContextRunner withDatabase =
      plain.withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class));

  @Test
  void withoutADatabaseStartUpSaysThatApprovalsAreInMemory(CapturedOutput output) {
    plain.run(context -> assertThat(queue(context)).isEqualTo(queue(context)));

    assertThat(output).contains("Approvals are kept in memory");
  }

  @Test
  void aPendingRequestSurvivesARestart(@TempDir Path folder) {
    ApplicationContextRunner runner =
        withDatabase.withPropertyValues(
            "spring.datasource.url=jdbc:h2:" + folder.resolve("db"),
            "policy.approvals.initialize-schema=always");
    String[] id = new String[1];

    runner.run(context -> id[0] = queue(context));
    runner.run(context -> assertThat(queue(context)).isEqualTo(id[0]));
  }

  @Test
  void missingTablesStopAnApplicationThatAsksForApprovals() {
    withDatabase
        .withPropertyValues("policy.approvals.initialize-schema=never")
        .run(context ->
            assertThat(context).getFailure().hasMessageContaining("schema/approvals-1.sql"));
  }

  @Test
  void otherApplicationsStartWithoutTablesAndRefuseACallThatTurnsOutToNeedThem(
      CapturedOutput output) {
    withDatabase
        .withPropertyValues(
            "policy.approvals.initialize-schema=never",
            "policy.tools.policies[0].default=allow",
            "policy.tools.policies[0].rules[0].id=no-rm",
            "policy.tools.policies[0].rules[0].action=deny",
            "policy.tools.policies[0].rules[0].match.toolName=exec",
            "policy.tools.policies[0].rules[0].match.command=rm")
        .run(context ->
            assertThatThrownBy(() -> call(context)).hasMessage("Approvals are unavailable"));

    assertThat(output).contains("schema/approvals-1.sql");
  }

  @Test
  void auditModeQueuesNothingAndOpensNothing() {
    plain
        .withPropertyValues("policy.mode=audit")
        .run(context -> {
          call(context);
          Approvals approvals = context.getBean(Approvals.class);

          assertThatThrownBy(() -> SUPPORT.run(() -> approvals.list(Status.PENDING, 0, 1)))
              .isInstanceOf(PolicyDeniedException.class);
          assertThatThrownBy(() -> SUPPORT.run(() -> approvals.approve("id", null)))
              .isInstanceOf(PolicyDeniedException.class);
        });
  }

  @Test
  void oldRequestsAreCleanedUpInTheBackground() {
    ShopFixture.Observer clock = new ShopFixture.Observer();
    plain
        .withBean(ShopFixture.Observer.class, () -> clock)
        .run(context -> {
          ApprovalStore store = context.getBean(ApprovalStore.class);
          context.stop();
          String old = queue(context);
          clock.advance(Duration.ofDays(7));
          String recent = queue(context);
          clock.advance(Duration.ofHours(1));

          context.start();

          await().until(() -> store.find("acme", old, clock.instant()).isEmpty());
          assertThat(store.find("acme", recent, clock.instant())).isPresent();
        });
  }

  @Test
  void csrfProtectionThatACustomizerSwitchedOffStaysOff() {
    try (TestServer server = TestServer.start("policy.http.enabled: false", WithoutCsrf.class)) {
      assertThat(server.bean(SecurityFilterChain.class).getFilters())
          .noneMatch(CsrfFilter.class::isInstance);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "policy.approvals.wiat=5s, policy.approvals.wiat",
    "policy.approvals.wait=-1s, must not be negative",
    "policy.approvals.max-pending=0, must be positive",
    "policy.approvals.max-waiting=0, must be positive",
    "policy.approvals.max-tenant-size=0, must be positive",
    "policy.approvals.store=jdbc, there is no database"
  })
  void aSettingThatCannotWorkStopsStartUp(String setting, String problem) {
    plain
        .withPropertyValues(setting)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(problem));
  }

  static String queue(ApplicationContext context) {
    return ShopFixture.pending(() -> call(context));
  }

  static void call(ApplicationContext context) {
    SUPPORT.run(
        () -> context.getBean(PolicyGuard.class).checkTool("exec", Map.of("command", "$PROGRAM")));
  }

  @ImportAutoConfiguration(ApprovalAutoConfiguration.class)
  static class WithoutCsrf {
    @Bean
    Customizer<HttpSecurity> noCsrf() {
      return http -> http.csrf(csrf -> csrf.disable());
    }
  }
}
