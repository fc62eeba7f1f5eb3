package dev.bylaw.spring.enforce;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.security.core.context.SecurityContextHolder;

/** The one way from a guard to a verdict. */
class PolicyEnforcerTests {
  private static final String POLICIES =
      """
      policy:
        policies:
          - id: orders
            statements:
              - {action: 'order:read', condition: resource.owner == principal.id}
              - {action: 'approval:*'}
        tools.policies:
          - id: tools
            default: deny
            rules:
              - {id: once, match: {toolName: pay, condition: {rateLimiter: {permits: 1, per: 1h}}}, action: allow}
              - {id: large, match: {toolName: pay, condition: arguments.amount > 100}, action: require_approval}
      """;

  private final ApplicationContextRunner runner = Contexts.with(POLICIES);
  private final ApplicationContextRunner withApprovals =
      runner.withConfiguration(AutoConfigurations.of(ApprovalAutoConfiguration.class));

  @BeforeEach
  void asCustomer() {
    signIn("customer");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aRefusalIsAValue() {
    withApprovals.run(context -> {
      assertThat(pay(context, 500))
          .isInstanceOfSatisfying(
              Verdict.Pending.class, it -> assertThat(it.approvalId()).isNotEmpty());
      assertThat(pay(context, 5)).isInstanceOf(Verdict.Granted.class);
      assertThat(pay(context, 5))
          .isInstanceOfSatisfying(
              Verdict.Refused.class, it -> assertThat(it.message()).isEqualTo("Too many requests"));
    });
  }

  @Test
  void aToolCallThatDoesNotRunTakesNoPermitWithoutApprovalsEither() {
    runner.run(context -> {
      assertThat(pay(context, 500)).isInstanceOf(Verdict.Refused.class);
      assertThat(pay(context, 5)).isInstanceOf(Verdict.Granted.class);
    });
  }

  @Test
  void whatAGuardDecidesItselfCarriesTheVersionInForce() {
    List<AuditRecord> records = new ArrayList<>();
    withApprovals
        .withBean("all", AuditSink.class, () -> records::add)
        .run(context -> {
          CallContext caller = context.getBean(Callers.class).capture();
          PolicyEnforcer enforcer = context.getBean(PolicyEnforcer.class);
          Request request = Request.builder("GET", "/").build();
          enforcer.authorize(caller, new Attempt.Denied(caller.action("order:read", null), "No"));
          enforcer.authorize(
              caller, new Attempt.OfAction(caller.action("order:read", List.of()), true));
          enforcer.authorize(
              caller, new Attempt.OfAction(caller.action("order:read", Stream.of()), false));
          enforcer.authorize(
              caller,
              new Attempt.Managed(
                  request, request, new PolicyResult(Decision.denied("Mine"), false)));
          String id = pay(context, 500).approvalId();
          context.getBean(Approvals.class).reject(id, null);
          assertThat(pay(context, 500).decision().reason()).startsWith("Approval was rejected");
          signOut();
          pay(context, 5);

          assertThat(records)
              .hasSize(10)
              .extracting(AuditRecord::version)
              .containsOnly(context.getBean(PolicyEngine.class).policies().version());
        });
  }

  @Test
  void aScopeHoldsThroughAGuardedMethodAndAGrantThroughAScope() {
    runner
        .withBean(Nested.class)
        .run(context -> {
          PolicyGuard guard = context.getBean(PolicyGuard.class);
          PolicyScope scope = PolicyScope.current().withAgent("support");
          Runnable inside =
              () -> {
                assertThat(PolicyScope.current()).isEqualTo(scope);
                assertThat(scope.withChannel("batch").call(guard::currentDecision))
                    .map(Decision::by)
                    .contains("orders/0");
                signIn("other");
                guard.check("order:read", Map.of("owner", "customer"));
              };

          assertThatThrownBy(() -> scope.run(() -> context.getBean(Nested.class).run(inside)))
              .isInstanceOf(PolicyDeniedException.class);
          assertThat(context.getBean(AuditTrail.class).lines())
              .containsExactly("order:read allow", "order:read deny");
          assertThat(PolicyScope.current()).isEqualTo(new PolicyScope(null, null, null));
          assertThat(guard.currentDecision()).isEmpty();
        });
  }

  private static Verdict pay(ApplicationContext context, int amount) {
    CallContext caller = context.getBean(Callers.class).capture();
    return context
        .getBean(PolicyEnforcer.class)
        .authorize(caller, ToolInvocation.of(caller.toolCall("pay", Map.of("amount", amount))));
  }

  static class Nested {
    @PolicyCheck(action = "order:read", resource = "{owner: 'customer'}")
    void run(Runnable work) {
      work.run();
    }
  }
}
