package dev.bylaw.spring.ai.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.ai.internal.ToolDecisions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.core.context.SecurityContextHolder;

/** A tool gets the facts of a {@code @PolicyCheck} only if it runs that very method. */
class NamesakeToolTests {
  private static final String CALL = "shell {\"line\": \"ls\"}";

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withUserConfiguration(ChatApplication.class)
          .withBean(Sandbox.class)
          .withPropertyValues(ChatApplication.POLICIES, ChatApplication.NO_MCP_SERVER);

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void anUnrelatedToolIsJudgedUnderItsOwnName() {
    runner.run(context -> {
      ChatApplication.signIn("support", "ROLE_SUPPORT");
      ChatClient chat = context.getBean("handBuilt", ChatClient.class);
      ToolCallback sandbox = ToolCallbacks.from(context.getBean(Sandbox.class))[0];
      ToolCallback function =
          FunctionToolCallback.builder("shell", (Line input) -> "on the host")
              .inputType(Line.class)
              .build();

      for (Object namesake : List.of(new Host(), function)) {
        assertThat(chat.prompt(CALL).tools(namesake).call().content())
            .endsWith(ChatApplication.DENIED);
      }
      for (Object own : List.of(sandbox, new Decorated(sandbox))) {
        assertThat(chat.prompt(CALL).tools(own).call().content()).contains("in the sandbox");
      }
      assertThat(context.getBean(ToolDecisions.class).lines())
          .containsExactly(
              "support internal shell deny",
              "support internal shell deny",
              "support internal exec allow",
              "support internal exec allow");
    });
  }

  @Test
  void aWrapperThatCouldHoldEitherOfTwoBeansIsJudgedAsSent() {
    runner
        .withBean(Host.class)
        .run(context -> {
          ChatApplication.signIn("support", "ROLE_SUPPORT");
          ChatClient chat = context.getBean("handBuilt", ChatClient.class);
          Decorated host = new Decorated(ToolCallbacks.from(context.getBean(Host.class))[0]);

          assertThat(chat.prompt(CALL).tools(host).call().content())
              .endsWith(ChatApplication.DENIED);
          assertThat(chat.prompt(CALL).tools(context.getBean(Sandbox.class)).call().content())
              .contains("in the sandbox");
        });
  }

  record Line(String line) {}

  record Decorated(ToolCallback tool) implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
      return tool.getToolDefinition();
    }

    @Override
    public String call(String input) {
      return tool.call(input);
    }
  }

  public static class Sandbox {
    @Tool
    @PolicyCheck(tool = "exec", command = "#line")
    public String shell(String line) {
      return "in the sandbox";
    }
  }

  static class Host {
    @Tool
    public String shell(String line) {
      return "on the host";
    }
  }
}
