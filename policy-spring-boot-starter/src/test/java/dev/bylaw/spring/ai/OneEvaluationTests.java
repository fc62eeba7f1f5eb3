package dev.bylaw.spring.ai;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.PolicyExtension;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.chat.ScriptedChatModel;
import dev.bylaw.spring.ai.mcp.DirectTransport;
import dev.bylaw.spring.approval.ApprovalEvent;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.autoconfigure.McpAutoConfiguration;
import dev.bylaw.spring.autoconfigure.SpringAiAutoConfiguration;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.mcp.McpToolUtils;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.security.core.context.SecurityContextHolder;

/** Counts the calls of an extension function, through each guard of tools. */
@ParameterizedClass
@EnumSource(OneEvaluationTests.Guard.class)
class OneEvaluationTests {
  private static final String POLICIES =
      """
      policy:
        policies: [{id: approvers, statements: [{action: 'approval:*'}]}]
        tools.policies:
          - id: tools
            default: deny
            rules:
              - id: counted
                action: allow
                match:
                  toolName: pay
                  condition: {bool: {and: [counted(arguments.amount), {rateLimiter: {permits: 100, per: 1h}}]}}
              - {id: large, match: {toolName: pay, condition: arguments.amount > 100}, action: require_approval}
              - {id: huge, match: {toolName: pay, condition: arguments.amount > 1000}, action: deny}
      """;

  enum Guard {
    METHOD,
    CODE,
    CALLBACK,
    CHAT,
    STREAM,
    MCP
  }

  @Parameter Guard guard;

  private final AtomicInteger evaluations = new AtomicInteger();
  private final PolicyExtension counter =
      registry ->
          registry.function("counted", 1, (call, arguments) -> evaluations.incrementAndGet() > 0);
  private final ApplicationContextRunner withoutApprovals =
      Contexts.with(POLICIES)
          .withConfiguration(
              AutoConfigurations.of(SpringAiAutoConfiguration.class, McpAutoConfiguration.class))
          .withUserConfiguration(Payments.class, DirectTransport.class, Server.class)
          .withBean(PolicyExtension.class, () -> counter);
  private final ApplicationContextRunner withApprovals =
      withoutApprovals.withConfiguration(AutoConfigurations.of(ApprovalAutoConfiguration.class));

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCallIsEvaluatedOnceWhateverComesOfIt(boolean approvals) {
    (approvals ? withApprovals : withoutApprovals)
        .run(context -> {
          assertThat(pay(context, 5, 1)).contains("paid");
          assertThat(pay(context, 500, 1)).contains("Approval required");
          assertThat(pay(context, 5_000, 1)).contains("Access denied");
        });
  }

  @Test
  void soIsTheRepeatOfAnApprovedCall() {
    withApprovals.run(context -> {
      pay(context, 500, 1);
      approve(
          context.getBean(Approvals.class), context.getBean(AuditTrail.class).last().approvalId());
      assertThat(pay(context, 500, 1)).contains("paid");
    });
  }

  @Test
  void aCallThatWaitedForItsApprovalIsEvaluatedAfresh() {
    withApprovals
        .withPropertyValues("policy.approvals.wait=1m")
        .withBean(Approver.class)
        .run(context -> assertThat(pay(context, 500, 2)).contains("paid"));
  }

  private String pay(ApplicationContext context, int amount, int expectedEvaluations) {
    signIn("support");
    evaluations.set(0);
    String result;
    try {
      result = send(context, amount);
    } catch (PolicyDeniedException e) {
      result = e.getMessage();
    }
    assertThat(evaluations).hasValue(expectedEvaluations);
    return result;
  }

  private String send(ApplicationContext context, int amount) {
    Payments payments = context.getBean(Payments.class);
    ToolGuard tools = context.getBean(ToolGuard.class);
    Map<String, Object> arguments = Map.of("amount", amount);
    String json = "{\"amount\": " + amount + "}";
    ChatClient chat =
        tools.guard(
            ChatClient.builder(new ScriptedChatModel(ToolCallingManager.builder().build()))
                .defaultTools(payments)
                .build());
    return switch (guard) {
      case METHOD -> payments.pay(amount);
      case CODE -> "paid under " + context.getBean(PolicyGuard.class).checkTool("pay", arguments);
      case CALLBACK -> tools.guard(ToolCallbacks.from(payments)).get(0).call(json);
      case CHAT -> chat.prompt("pay " + json).call().content();
      case STREAM -> chat.prompt("pay " + json).stream().content().blockLast();
      case MCP ->
          context
              .getBean(DirectTransport.class)
              .send("tools/call", Map.of("name", "pay", "arguments", arguments))
              .toString();
    };
  }

  private static void approve(Approvals approvals, String id) {
    PolicyScope.current().withSender("manager").run(() -> approvals.approve(id, null));
  }

  static class Payments {
    @Tool
    @PolicyCheck
    String pay(int amount) {
      return "paid";
    }
  }

  static class Server {
    @Bean
    McpStatelessSyncServer server(DirectTransport transport, Payments payments) {
      return McpServer.sync(transport)
          .tools(
              McpToolUtils.toStatelessSyncToolSpecification(ToolCallbacks.from(payments)[0], null))
          .build();
    }
  }

  /** Answers once the request is queued, so the call finds it pending and waits. */
  static class Approver {
    @Autowired Approvals approvals;

    @EventListener
    void on(ApprovalEvent.Requested event) {
      approve(approvals, event.request().id());
    }
  }
}
