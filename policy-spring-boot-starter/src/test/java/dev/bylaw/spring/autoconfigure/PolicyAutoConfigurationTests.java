package dev.bylaw.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyExtension;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.audit.AuditLog;
import dev.bylaw.spring.method.PolicyCheckAdvisor;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import dev.bylaw.spring.testing.TestServer;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.security.autoconfigure.SecurityAutoConfiguration;
import org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class PolicyAutoConfigurationTests {
  private final WebApplicationContextRunner web =
      new WebApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  PolicyAutoConfiguration.class,
                  SecurityAutoConfiguration.class,
                  ServletWebSecurityAutoConfiguration.class));

  @Test
  void withNoStatementForHttpTheStartFailsAndNamesTheChoices() {
    web.run(context -> {
      FailureAnalysis analysis = new PolicyFailureAnalyzer().analyze(context.getStartupFailure());
      assertThat(analysis.getDescription()).startsWith("No statement covers HTTP requests");
      assertThat(analysis.getAction())
          .contains("policy.policies", "policy.mode=audit", "policy.http.enabled=false");
    });
  }

  @ParameterizedTest
  @ValueSource(strings = {"policy.mode=audit", "policy.http.enabled=false"})
  void eachChoiceLetsItStart(String choice) {
    web.withPropertyValues(choice)
        .run(context ->
            assertThat(context)
                .hasSingleBean(PolicyAuthorizationManager.class)
                .hasSingleBean(PolicyGuard.class));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "api/**"})
  void anIncludeThatCoversNothingFailsTheStart(String include) {
    web.withPropertyValues("policy.mode=audit", "policy.http.include=" + include)
        .run(context ->
            assertThat(context)
                .getFailure()
                .rootCause()
                .hasMessageContaining("policy.http.include"));
  }

  @Test
  void theApplicationsOwnBeansWin() {
    PolicyEngine engine =
        new PolicyLoader().add(new PolicySource("own.yml", "{id: own, statements: []}")).load();
    PolicyAuthorizationManager manager = mock();
    PolicyGuard guard = mock();
    web.withBean(PolicyEngine.class, () -> engine)
        .withBean(PolicyAuthorizationManager.class, () -> manager)
        .withBean(PolicyGuard.class, () -> guard)
        .withBean("policyCheckAspect", Object.class, Object::new)
        .withBean("policyAuditLog", AuditTrail.class)
        .run(context -> {
          assertThat(context.getBean(PolicyEngine.class)).isSameAs(engine);
          assertThat(context.getBean(PolicyAuthorizationManager.class)).isSameAs(manager);
          assertThat(context.getBean(PolicyGuard.class)).isSameAs(guard);
          assertThat(context)
              .doesNotHaveBean(PolicyCheckAdvisor.class)
              .doesNotHaveBean(AuditLog.class);
        });
  }

  @Test
  void extensionsAndTheClockArePickedUp() {
    Instant now = Instant.parse("2001-01-01T00:00:00Z");
    PolicyExtension extension =
        registry ->
            registry.function("second", 0, (call, arguments) -> call.now().getEpochSecond());
    Contexts.with(
            "policy.policies: [{id: a, statements: [{action: 'a:b', condition: second() == 978307200}]}]")
        .withBean(PolicyExtension.class, () -> extension)
        .withBean(Clock.class, () -> Clock.fixed(now, ZoneOffset.UTC))
        .run(context -> {
          PolicyScope.current()
              .withSender("job")
              .run(() -> context.getBean(PolicyGuard.class).check("a:b", null));
          assertThat(context.getBean(AuditTrail.class).last().time()).isEqualTo(now);
        });
  }

  @Test
  void aPrefixedRoleInAnAttachmentFailsTheStartWithAReport(CapturedOutput output) {
    String yaml =
        "policy.policies: [{id: a, type: system, attachTo: {roles: ROLE_STAFF}, statements: [{action: /a}]}]";

    assertThatThrownBy(() -> TestServer.start(yaml).close())
        .isInstanceOf(PolicyLoadException.class);
    assertThat(output)
        .contains(
            "APPLICATION FAILED TO START", "application.yml:1:", "with its prefix; write 'STAFF'");
  }

  @Test
  void otherFailuresAreLeftToOtherAnalyzers() {
    assertThat(new PolicyFailureAnalyzer().analyze(new IllegalStateException())).isNull();
  }
}
