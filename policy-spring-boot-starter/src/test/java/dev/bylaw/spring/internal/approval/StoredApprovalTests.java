package dev.bylaw.spring.internal.approval;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.autoconfigure.SpringAiAutoConfiguration;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.core.context.SecurityContextHolder;

/** An approval that release 0.1.0 stored opens, and lets its call run once. */
class StoredApprovalTests {
  private static final String SENDER =
      "b318d4ae5a04d77cb76c3635c07807c86825290f2f89e1d704762cde466b1dec";
  private static final String SENT =
      "{\"transfer\": {\"to_account\": \"a\", \"day\": \"2030-12-25\", \"amount\": 10.50, \"notes\": {\"rate\": 1.5}}}";

  private final ApplicationContextRunner runner =
      Contexts.with(
              """
              policy:
                policies: [{id: approvers, statements: [{action: 'approval:*', condition: authenticated}]}]
                tools.policies: [{id: tools, default: require_approval}]
              """)
          .withConfiguration(
              AutoConfigurations.of(
                  DataSourceAutoConfiguration.class,
                  SpringAiAutoConfiguration.class,
                  ApprovalAutoConfiguration.class))
          .withPropertyValues("spring.datasource.generate-unique-name=true")
          .withBean(Checked.class);

  @BeforeEach
  void asAlice() {
    signIn("alice");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void forAModelsCallOfAnAnnotatedTool() {
    runsOnce(
        "12a89aaf7d6fd03f17fffca9f62c58dcf394dc38377c06e045e6abdcab0854c7",
        "\"@type\":\"Transfer\",\"toAccount\":\"a\"",
        context -> call(context, context.getBean(Checked.class)));
  }

  @Test
  void forAModelsCallOfAPlainTool() {
    runsOnce(
        "f5535e08516ec9d9e6c1295aef05bc012071c67da7d33e0e3a4d61a7c6c8037c",
        "\"to_account\":\"a\"",
        context -> call(context, new Plain()));
  }

  @Test
  void forTheApplicationsOwnCall() {
    runsOnce(
        "9f642373ca1e6e7f3da98436fbfdc2a37fd97515df56cc8905ebaaca2ab38080",
        "\"@type\":\"Transfer\",\"toAccount\":\"b\"",
        context -> {
          try {
            return context.getBean(Checked.class).pay(transfer());
          } catch (ApprovalRequiredException e) {
            return e.getMessage();
          }
        });
  }

  /** The digest and the members are those of the row that 0.1.0 wrote for the call. */
  private void runsOnce(String digest, String members, Function<ApplicationContext, String> call) {
    String id = UUID.randomUUID().toString();
    String json =
        """
        {"toolName":"pay","command":null,"senderId":"alice","agentId":"default","channelId":"internal",
         "arguments":{"transfer":{"amount":10.50,"day":"2030-12-25","notes":{"rate":1.5},%s}}}
        """
            .formatted(members);
    runner.run(context -> {
      Approvals approvals = context.getBean(Approvals.class);
      new JdbcTemplate(context.getBean(DataSource.class))
          .update(
              """
              insert into bylaw_approval (id, tenant_id, status, call_json, requested_at, expires_at, open_call, sender, slot)
              values (?, '(0)', 'PENDING', ?, 0, 9000000000000, ?, ?, 0)
              """,
              id,
              json,
              digest,
              SENDER);
      PolicyScope.current().withSender("manager").run(() -> approvals.approve(id, null));

      assertThat(call.apply(context)).contains("paid");
      assertThat(approvals.get(id).status()).isEqualTo(ApprovalRequest.Status.USED);
      assertThat(approvals.get(id).call().arguments().toString()).contains("2030-12-25");
      assertThat(call.apply(context)).contains("Approval required");
      String next = context.getBean(AuditTrail.class).last().approvalId();
      assertThat(approvals.get(next).call().arguments().toString())
          .as("a new request shows the arguments that the rules saw")
          .contains("to_account");
    });
  }

  private static Transfer transfer() {
    return new Transfer(
        "b", LocalDate.of(2030, 12, 25), new BigDecimal("10.50"), Map.of("rate", 1.5));
  }

  private static String call(ApplicationContext context, Object tool) {
    return context.getBean(ToolGuard.class).guard(ToolCallbacks.from(tool)).get(0).call(SENT);
  }

  /** The digests hold this class's full name and those of its fields, so it must not move. */
  public record Transfer(
      @JsonProperty("to_account") String toAccount,
      LocalDate day,
      BigDecimal amount,
      Map<String, Object> notes) {}

  static class Plain {
    @Tool
    String pay(Transfer transfer) {
      return "paid";
    }
  }

  static class Checked {
    @Tool
    @PolicyCheck
    String pay(Transfer transfer) {
      return "paid";
    }
  }
}
