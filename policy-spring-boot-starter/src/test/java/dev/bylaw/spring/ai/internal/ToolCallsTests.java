package dev.bylaw.spring.ai.internal;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bylaw.Decision;
import dev.bylaw.RiskLevel;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.ApprovalGate;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.ToolInvocation;
import dev.bylaw.spring.method.OfferedTool;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.security.core.context.SecurityContextHolder;
import tools.jackson.databind.json.JsonMapper;

/** One call that meets two guards, and calls that need approval. */
class ToolCallsTests {
  private static final String POLICIES =
      """
      policy:
        policies:
          - id: orders
            statements: [{action: 'order:refund', condition: resource.total <= 100}]
        tools:
          policies:
            - id: tools
              default: deny
              rules:
                - {id: ls, match: {toolName: exec, commandPattern: ls}, action: allow}
                - {id: rest, match: {toolName: [refund, plain]}, action: allow}
                - {id: once, match: {toolName: deploy, condition: {rateLimiter: {permits: 1, per: 1h}}}, action: allow}
                - {id: risky, match: {riskLevel: high}, action: require_approval}
      """;

  private final Gate gate = new Gate();
  private ToolCalls calls;
  private CallContext caller;
  private Tools tools;
  private AuditTrail audit;

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void twoGuardsMakeOneDecisionWithTheAnnotationsCommand() {
    run(() -> {
      assertThat(
              call("exec", Map.of("line", "ls"), () -> tools.exec("ls", new ToolContext(Map.of()))))
          .isEqualTo("ran as customer");
      assertRefused(() -> call("exec", Map.of("line", "reboot"), () -> "ran without a proxy"));
      assertThat(audit.lines()).containsExactly("exec allow", "exec deny");
    });
  }

  @Test
  void noOtherCallRidesOnTheFirstDecision() {
    run(() -> {
      assertRefused(() -> call("exec", Map.of("line", "ls"), () -> tools.exec("reboot", null)));
      call("exec", Map.of("line", "ls"), () -> tools.exec("ls", null) + tools.exec("ls", null));
      call("exec", Map.of("line", "ls"), () -> "never reached the method");
      signIn("customer");
      tools.exec("ls", null);

      assertThat(audit.lines())
          .containsExactly(
              "exec allow", "exec deny", "exec allow", "exec allow", "exec allow", "exec allow");
    });
  }

  @Test
  void theGrantCanMoveToAnotherThreadOnce() {
    run(() -> {
      CallContext running = caller.under(authorize("exec", Map.of("line", "ls")));
      Supplier<String> work = () -> calls.callers().runAs(running, () -> tools.exec("ls", null));
      CompletableFuture.supplyAsync(work).join();
      assertThat(audit.lines()).hasSize(1);
      CompletableFuture.supplyAsync(work).join();
      assertThat(audit.lines()).hasSize(2);
    });
  }

  @Test
  void aWrapperOfAMethodThatIsNoToolOfItsOwnIsDecidedOnceToo() {
    run(() -> {
      call("plain", Map.of("order", Map.of("total", 5)), () -> tools.plain(new Order(5)));
      assertThat(audit.lines()).containsExactly("plain allow");
    });
  }

  @Test
  void aQueuedCallIsApprovedOnceAndChargedOnceWhenItRuns() {
    run(() -> {
      assertRefused(() -> call("deploy", Map.of(), tools::deploy));
      assertRefused(() -> call("deploy", Map.of(), tools::deploy));
      assertThat(audit.last().approvalId()).isEqualTo("pending");

      gate.approved = true;
      assertThat(call("deploy", Map.of(), tools::deploy)).isEqualTo("deployed");
      assertThat(audit.last().approvalId()).isEqualTo("used");
      assertRefused(() -> call("deploy", Map.of(), tools::deploy));

      assertThat(gate.asked).isEqualTo(3);
      assertThat(audit.lines())
          .containsExactly(
              "deploy require_approval",
              "deploy require_approval",
              "deploy require_approval",
              "deploy rate_limited");
    });
  }

  @Test
  void theActionIsKeptAndRefusedBeforeAnyoneIsAskedToApprove() {
    run(() -> {
      assertRefused(() -> call("refund", Map.of("order", Map.of("total", 500)), () -> "ran"));
      assertThat(gate.asked).isZero();

      gate.approved = true;
      call("refund", Map.of("order", Map.of("total", "50")), () -> tools.refund(new Order(50)));
      assertThat(audit.lines())
          .containsExactly("order:refund deny", "refund require_approval", "order:refund allow");
    });
  }

  @Test
  void argumentsThatDoNotFitTheMethodDoNotBorrowItsCommand() {
    run(() -> {
      assertRefused(() -> call("exec", Map.of("line", "ls", "command", "reboot"), () -> "ran"));
      assertRefused(() -> call("refund", Map.of("order", List.of(1)), () -> "ran"));
    });
  }

  @Test
  void onlyToolsThatCanBeUsedAreOffered() {
    run(() ->
        assertThat(
                Stream.of("exec", "plain", "unknown")
                    .filter(tool -> calls.offers(caller, OfferedTool.named(tool))))
            .containsExactly("exec", "plain"));
  }

  private String call(String tool, Map<String, Object> arguments, Supplier<String> callback) {
    ToolRun run = authorize(tool, arguments);
    run.verdict().orThrow();
    return calls.callers().runAs(caller.under(run), callback);
  }

  private ToolRun authorize(String tool, Map<String, Object> arguments) {
    return calls.authorize(
        caller,
        OfferedTool.named(tool),
        JsonMapper.shared().createObjectNode(),
        arguments,
        ToolInvocation.Pause.REPEAT);
  }

  /** Captures the caller and signs out, as if the tool ran on another thread. */
  private void run(Runnable test) {
    Contexts.with(POLICIES)
        .withBean(Tools.class)
        .withBean(ApprovalGate.class, () -> gate)
        .run(context -> {
          calls = ToolCalls.among(context);
          tools = context.getBean(Tools.class);
          audit = context.getBean(AuditTrail.class);
          signIn("customer");
          caller = context.getBean(Callers.class).capture("mcp");
          SecurityContextHolder.clearContext();
          test.run();
        });
  }

  private static void assertRefused(Runnable call) {
    assertThatExceptionOfType(PolicyDeniedException.class).isThrownBy(call::run);
  }

  private static final class Gate implements ApprovalGate {
    boolean approved;
    int asked;

    @Override
    public Answer ask(CallContext context, ToolInvocation call, Decision decision) {
      asked++;
      return approved
          ? new Approved(false, charged -> new Spent("used"))
          : new Queued("pending", "");
    }
  }

  /** Has no equals, as many argument types do not. */
  public static final class Order {
    private final int total;

    @JsonCreator
    public Order(@JsonProperty("total") int total) {
      this.total = total;
    }

    public int getTotal() {
      return total;
    }
  }

  static class Tools {
    @PolicyCheck
    String plain(Order order) {
      return "ran";
    }

    @Tool
    @PolicyCheck(command = "#line")
    String exec(String line, ToolContext context) {
      return "ran as " + SecurityContextHolder.getContext().getAuthentication().getName();
    }

    @Tool
    @PolicyCheck(risk = RiskLevel.HIGH)
    String deploy() {
      return "deployed";
    }

    @Tool
    @PolicyCheck(action = "order:refund", resource = "#order", risk = RiskLevel.HIGH)
    String refund(Order order) {
      return "refunded";
    }
  }
}
