package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.approval.queue.ShopFixture.pending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.RateLimitStore;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.testing.Contexts;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.core.parameters.P;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;

/** An approval is spent on exactly the call that was shown, and only if that call then runs. */
class ApprovalSpendingTests {
  private static final String POLICIES =
      """
      policy:
        policies:
          - id: staff
            statements:
              - action: 'approval:*'
              - {action: 'order:ship', condition: {rateLimiter: {permits: 1, per: 1d}}}
        tools.policies:
          - id: tools
            default: require_approval
            rules:
              - {id: limit, match: {toolName: pay, condition: {rateLimiter: {permits: 1, per: 1d}}}, action: allow}
              - {id: four-eyes, match: {}, action: require_approval}
      """;

  private final Buckets buckets = new Buckets();
  private Tools tools;
  private Approvals approvals;

  @Test
  void aLimiterThatRunsOutAtTheLastMomentLeavesTheApproval() {
    run(() -> {
      approve(pending(tools::pay));

      buckets.take = Duration.ofHours(1);
      assertThatThrownBy(tools::pay).hasMessage("Too many requests");

      buckets.take = Duration.ZERO;
      assertThatCode(tools::pay).doesNotThrowAnyException();
    });
  }

  @Test
  void soDoesAnActionThatIsRefusedByTheTimeTheApprovalIsFound() {
    run(() -> {
      approve(pending(tools::ship));

      buckets.peeksLeft = 1;
      buckets.take = Duration.ofHours(1);
      assertThatThrownBy(tools::ship).hasMessage("Too many requests");

      buckets.peeksLeft = Integer.MAX_VALUE;
      buckets.take = Duration.ZERO;
      assertThatCode(tools::ship).doesNotThrowAnyException();
    });
  }

  @Test
  void aParameterThatSpringSecurityNamesIsBound() {
    run(() -> {
      approve(pending(() -> tools.refund(5)));

      assertThatThrownBy(() -> tools.refund(5_000)).isInstanceOf(ApprovalRequiredException.class);
    });
  }

  @Test
  void aUserAsAnArgumentIsBoundAndShownWithoutThePassword() {
    run(() -> {
      String id = pending(() -> tools.lock(user("intern"), user("support")));
      assertThat(approvals.get(id).call().arguments().toString())
          .contains("intern")
          .doesNotContain("hash", "support");
      approve(id);

      assertThatThrownBy(() -> tools.lock(user("admin"), user("support")))
          .isInstanceOf(ApprovalRequiredException.class);
    });
  }

  @Test
  void aToolWhoseArgumentsTheCheckCannotSeeFailsTheStart() {
    Contexts.with(POLICIES)
        .withBean(RawTool.class)
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasStackTraceContaining("RawTool.run takes a CallToolRequest"));
  }

  private static UserDetails user(String name) {
    return User.withUsername(name).password("hash").roles("USER").build();
  }

  private void approve(String id) {
    PolicyScope.current().withSender("manager").run(() -> approvals.approve(id, null));
  }

  private void run(Runnable test) {
    Contexts.with(POLICIES)
        .withConfiguration(AutoConfigurations.of(ApprovalAutoConfiguration.class))
        .withBean(Tools.class)
        .withBean(RateLimitStore.class, () -> limit -> buckets)
        .run(context -> {
          tools = context.getBean(Tools.class);
          approvals = context.getBean(Approvals.class);
          PolicyScope.current().withSender("support").run(test);
        });
  }

  /** Can show a permit that another caller has taken by the time it is asked for. */
  private static final class Buckets implements RateLimitStore.Buckets {
    Duration take = Duration.ZERO;
    int peeksLeft = Integer.MAX_VALUE;

    @Override
    public Duration take(String key) {
      return take;
    }

    @Override
    public Duration peek(String key) {
      return peeksLeft-- > 0 ? Duration.ZERO : take;
    }
  }

  static class Tools {
    @PolicyCheck
    void pay() {}

    @PolicyCheck(tool = "ship", action = "order:ship")
    void ship() {}

    @PolicyCheck
    void refund(@P("amount") int amount) {}

    @PolicyCheck
    void lock(UserDetails user, @AuthenticationPrincipal UserDetails caller) {}
  }

  static class RawTool {
    @PolicyCheck
    void run(CallToolRequest request) {}
  }
}
