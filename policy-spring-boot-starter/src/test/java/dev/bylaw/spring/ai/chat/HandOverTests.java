package dev.bylaw.spring.ai.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.ai.internal.ShopTools;
import dev.bylaw.spring.autoconfigure.SpringAiAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

/** A chat's tools are checked within the request that began it, on whichever thread they run. */
class HandOverTests {
  private static final String POLICIES =
      """
      policy:
        policies:
          - id: shop
            statements:
              - {action: [/**, 'order:cancel'], condition: authenticated}
              - {action: 'order:cancel', effect: deny, condition: "%s"}
        tools.policies: [{id: tools, default: allow}]
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hasIpAddress('127.0.0.0/8') and request.query.closed != null",
        "request.header['x-closed'] == 'yes'",
        "request.cookie.closed == 'yes'"
      })
  void aNamedActionInAStreamSeesTheRequestEvenAfterItHasEnded(String condition) {
    try (TestServer server = TestServer.start(POLICIES.formatted(condition), Chat.class)) {
      server.get("alice", "/chat?closed=yes", "X-Closed", "yes", "Cookie", "closed=yes");
      server.get("alice", "/chat");
      assertThat(server.bean(Chat.class).answers.stream().map(Flux::blockLast))
          .containsExactly("model: " + ChatApplication.DENIED, "model: \"cancelled\"");
    }
  }

  @RestController
  @Import(ShopTools.class)
  @ImportAutoConfiguration(SpringAiAutoConfiguration.class)
  static class Chat {
    final List<Flux<String>> answers = new CopyOnWriteArrayList<>();
    private final ChatClient client;

    Chat(ToolGuard guard, ShopTools tools) {
      ScriptedChatModel model = new ScriptedChatModel(ToolCallingManager.builder().build());
      client = guard.guard(ChatClient.builder(model).defaultTools(tools).build());
    }

    @GetMapping("/chat")
    void chat() {
      answers.add(client.prompt("cancel").stream().content());
    }
  }
}
