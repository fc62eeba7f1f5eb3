package dev.bylaw.spring.ai.chat;

import static dev.bylaw.spring.ai.chat.ChatApplication.DENIED;
import static dev.bylaw.spring.ai.chat.ChatApplication.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bylaw.spring.ai.internal.LibraryField;
import dev.bylaw.spring.ai.internal.ShopTools;
import dev.bylaw.spring.ai.internal.ToolDecisions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.security.core.context.SecurityContextHolder;

class SpringAiAutoConfigurationTests {
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withUserConfiguration(ChatApplication.class)
          .withPropertyValues(ChatApplication.POLICIES, ChatApplication.NO_MCP_SERVER);

  @BeforeEach
  void signInAsSupport() {
    signIn("support", "ROLE_SUPPORT");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void toolsFromTheResolverAreGuardedInStreamsToo() {
    runner
        .withPropertyValues("spring.ai.tools.resolution.fallback.enabled=true")
        .run(context -> {
          assertThat(client(context).prompt("late").call().content()).isEqualTo("model: " + DENIED);
          signIn("manager", "ROLE_MANAGER");
          assertThat(client(context).prompt("late").stream().content().blockLast())
              .isEqualTo("model: \"payroll\"");
        });
  }

  @Test
  void theModelLearnsTheReasonOnlyWhenReasonsAreExposed() {
    runner
        .withPropertyValues(
            "policy.expose-reasons=true", "spring.ai.tools.throw-exception-on-error=true")
        .run(context ->
            assertThat(client(context).prompt("refund {\"amount\": 500}").call().content())
                .contains("Over the refund limit", "large-refund"));
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void auditModeHidesAndRefusesNothingButRecordsAll(CapturedOutput output) {
    runner
        .withPropertyValues("policy.mode=audit")
        .run(context -> {
          ScriptedChatModel model = context.getBean(ScriptedChatModel.class);
          String answer =
              client(context).prompt("payroll\nrefund {\"amount\": \"5\"}").call().content();
          assertThat(answer).isEqualTo("model: \"payroll\"\n\"refunded 5\"");
          assertThat(model.offered()).contains("payroll");
          assertThat(context.getBean(ToolDecisions.class).lines())
              .containsExactly("support internal payroll deny", "support internal refund deny");

          ShopTools tools = context.getBean(ShopTools.class);
          assertThat(ChatClient.create(model).prompt("payroll").tools(tools).call().content())
              .isEqualTo("model: \"payroll\"");
          assertThat(output).contains("'payroll' is being offered to a model without a guard");
        });
  }

  @Test
  void aPolicyCheckThatAToolBeanWouldBypassFailsStartUp() {
    runner
        .withBean(
            ToolCallbackProvider.class,
            () -> MethodToolCallbackProvider.builder().toolObjects(new ShopTools()).build())
        .run(context ->
            assertThat(context).getFailure().hasStackTraceContaining("not a Spring bean"));
  }

  @Test
  void aLibraryVersionThatCannotBeGuardedIsRefused() {
    assertThatIllegalStateException()
        .isThrownBy(() -> new LibraryField(ChatClient.class, "renamed", String.class))
        .withMessageContainingAll("cannot be guarded", "ChatClient", "renamed");
  }

  private static ChatClient client(ApplicationContext context) {
    return context.getBean("autoConfigured", ChatClient.class);
  }
}
