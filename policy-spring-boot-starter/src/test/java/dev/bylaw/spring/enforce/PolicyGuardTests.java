package dev.bylaw.spring.enforce;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.method.OfferedTool;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.authorization.AuthorizationEventPublisher;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.SerializationUtils;

class PolicyGuardTests {
  private final ApplicationContextRunner runner =
      Contexts.with(
          """
          policy:
            policies:
              - id: orders
                statements:
                  - {name: once, action: 'order:refund', condition: {rateLimiter: {permits: 1, per: 1h}}}
                  - {name: read, action: 'order:read'}
            tools.policies:
              - id: tools
                rules: [{id: no-mail, match: {toolName: mail}, action: deny, reason: Mail is off}]
          """);

  @BeforeEach
  void asCustomer() {
    signIn("customer");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void permittedTakesNoPermitAndAuditsNothing() {
    runner.run(context -> {
      PolicyGuard guard = context.getBean(PolicyGuard.class);
      assertThat(guard.permitted(null, "order:refund", "order:cancel", "order:read"))
          .containsExactly("order:refund", "order:read");
      assertThat(context.getBean(AuditTrail.class).lines()).isEmpty();

      assertThat(guard.check("order:refund", null).by()).isEqualTo("orders/once");
      assertThat(guard.permitted(null, "order:refund")).isEmpty();
      assertThatThrownBy(() -> guard.check("order:refund", null)).hasMessage("Too many requests");
      assertThat(guard.currentDecision()).isEmpty();
    });
  }

  @ParameterizedTest
  @CsvSource({"false, Access denied", "true, Access denied: Mail is off (no-mail)"})
  void aRefusalGivesItsReasonOnlyWhenToldTo(boolean expose, String message) {
    runner
        .withPropertyValues("policy.expose-reasons=" + expose)
        .run(context ->
            assertThatThrownBy(() -> context.getBean(PolicyGuard.class).checkTool("mail", Map.of()))
                .hasMessage(message));
  }

  @Test
  void auditModeRefusesNothingButTheStartersOwnActions() {
    runner
        .withPropertyValues("policy.mode=audit")
        .run(context -> {
          PolicyGuard guard = context.getBean(PolicyGuard.class);
          CallContext caller = context.getBean(Callers.class).capture();
          PolicyEnforcer strict = context.getBean(PolicyEnforcer.class).strict();

          assertThat(guard.check("order:cancel", null).outcome()).isEqualTo(Outcome.DENY);
          assertThat(guard.permitted(null, "order:cancel")).containsExactly("order:cancel");
          assertThat(ToolCalls.among(context).offers(caller, OfferedTool.named("mail"))).isTrue();
          assertThatThrownBy(() ->
                  strict
                      .authorize(
                          caller, new Attempt.OfAction(new Action("approval:read", null), false))
                      .orThrow())
              .isInstanceOf(PolicyDeniedException.class);
          assertThatThrownBy(() ->
                  strict
                      .authorize(caller, new Attempt.Denied(new Action("order:read", null), "No"))
                      .orThrow())
              .hasMessage("Access denied");
        });
  }

  @Test
  void aFailingSinkChangesNeitherTheDecisionNorTheOtherSinks() {
    AuditSink broken =
        record -> {
          throw new IllegalStateException("as the test expects");
        };
    runner
        .withBean("broken", AuditSink.class, () -> broken)
        .run(context -> {
          assertThat(context.getBean(PolicyGuard.class).check("order:read", null).permitted())
              .isTrue();
          assertThat(context.getBean(AuditTrail.class).lines()).containsExactly("order:read allow");
        });
  }

  @Test
  void theApplicationsEventPublisherHearsOfGrantsToo() {
    List<String> events = new ArrayList<>();
    AuthorizationEventPublisher publisher =
        new AuthorizationEventPublisher() {
          @Override
          public <T> void publishAuthorizationEvent(
              Supplier<Authentication> who, T call, AuthorizationResult result) {
            events.add(who.get().getName() + " " + result);
          }
        };
    runner
        .withBean(AuthorizationEventPublisher.class, () -> publisher)
        .run(context -> context.getBean(PolicyGuard.class).check("order:read", null));

    assertThat(events).containsExactly("customer PolicyResult[granted=true]");
  }

  @Test
  void aRefusalCanBeStoredInASessionWithoutItsDecision() {
    PolicyDeniedException copy =
        SerializationUtils.clone(
            new PolicyDeniedException("Access denied", Decision.denied("For operators")));

    assertThat(copy.getDecision().reason()).isEqualTo("The decision was not serialized");
  }
}
