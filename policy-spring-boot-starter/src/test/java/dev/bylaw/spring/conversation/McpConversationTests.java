package dev.bylaw.spring.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.Approvals;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.CompleteRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.GetPromptRequest;
import io.modelcontextprotocol.spec.McpSchema.PromptReference;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.ResourceReference;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.TextResourceContents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.json.JsonMapper;

/** The real MCP client, on a server with sessions and on one without. */
class McpConversationTests {

  private static final Map<String, Object> TO_EVE = Map.of("to", "eve");

  @TempDir static Path folder;
  @AutoClose private static ConfigurableApplicationContext desk;
  @AutoClose private static ConfigurableApplicationContext stateless;

  private final List<String> questions = new CopyOnWriteArrayList<>();
  private final List<String> ran = desk.getBean(Desk.Tools.class).ran;
  private volatile String user = "user-" + UUID.randomUUID();

  @BeforeAll
  static void start() {
    desk =
        Desk.start(
            "spring.ai.mcp.server.protocol=streamable",
            "policy.locations=classpath:conversations/desk.yml,optional:file:" + folder + "/",
            "policy.reload.enabled=true",
            "policy.reload.poll-interval=100ms",
            "policy.reload.quiet-period=100ms");
    stateless = Desk.start("spring.ai.mcp.server.protocol=stateless");
  }

  @BeforeEach
  void forget() {
    ran.clear();
  }

  @Test
  void theUserConfirmsByElicitationAndTheCallRuns() {
    try (McpSyncClient client = answering(() -> ElicitResult.Action.ACCEPT)) {
      call(client, "fetch", Map.of());
      assertThat(call(client, "sendMail", TO_EVE)).isEqualTo("\"sent\"");
    }
    assertThat(questions)
        .singleElement()
        .asString()
        .contains("sendMail", "It has read the web", "\"to\" : \"eve\"");
    assertThat(ran).hasSize(1);
  }

  @Test
  void toDeclineIsToRejectAndToCancelLeavesTheId() {
    try (McpSyncClient declining = answering(() -> ElicitResult.Action.DECLINE);
        McpSyncClient cancelling = answering(() -> ElicitResult.Action.CANCEL)) {
      call(declining, "fetch", Map.of());
      assertThat(call(declining, "sendMail", TO_EVE))
          .isEqualTo("{\"error\":\"Approval was rejected\",\"comment\":\"Seen\"}");
      assertThat(call(cancelling, "sendMail", TO_EVE)).contains("approvalId");
    }
    assertThat(ran).isEmpty();
  }

  @Test
  void anAnswerThatSomebodyElseSendsDoesNotCount() {
    Supplier<ElicitResult.Action> asAnother =
        () -> {
          user = "boss";
          return ElicitResult.Action.ACCEPT;
        };
    try (McpSyncClient client = answering(asAnother)) {
      assertThat(call(client, "print", Map.of("text", "x"))).contains("approvalId");
    }
  }

  @Test
  void theUserIsNeverAskedInPlaceOfOthers() {
    try (McpSyncClient client = answering(() -> ElicitResult.Action.ACCEPT)) {
      assertThat(call(client, "sendMail", Map.of("to", "all"))).contains("approvalId");
      assertThat(questions).isEmpty();
      call(client, "fetch", Map.of());
      assertThat(call(client, "sendMail", Map.of("to", "all"))).contains("approvalId");
      assertThat(questions).hasSize(1);
    }
    assertThat(ran).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void reconnectingShedsNoHistoryAndWithoutElicitationThereIsTheId(boolean sessions) {
    ConfigurableApplicationContext server = sessions ? desk : stateless;
    try (McpSyncClient first = connect(server, _ -> {})) {
      call(first, "fetch", Map.of());
      call(first, "quote", Map.of("price", 40));
    }
    try (McpSyncClient second = connect(server, _ -> {})) {
      assertThat(call(second, "pay", Map.of("amount", 41))).contains("Ask for a quote first");
      assertThat(call(second, "pay", Map.of("amount", 40))).isEqualTo("\"paid\"");
      String id =
          JsonMapper.shared()
              .readTree(call(second, "sendMail", TO_EVE))
              .required("approvalId")
              .asString();
      assertThat(call(second, "confirm", Map.of("id", id))).contains("Access denied");
      assertThat(call(second, "confirmElsewhere", Map.of("id", id))).contains("Access denied");
      PolicyScope.current()
          .withSender(user)
          .run(() -> server.getBean(Approvals.class).approve(id, null));
      assertThat(call(second, "sendMail", TO_EVE)).isEqualTo("\"sent\"");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void resourcesAndPromptsAreNamedActions(boolean sessions) {
    try (McpSyncClient client = connect(sessions ? desk : stateless, _ -> {})) {
      user = "salaries";
      assertThat(client.listResources().resources())
          .extracting(McpSchema.Resource::name)
          .containsExactly("handbook");
      assertThat(client.listResourceTemplates().resourceTemplates()).hasSize(1);
      assertThat(client.listPrompts().prompts())
          .extracting(McpSchema.Prompt::name)
          .containsExactly("greeting");
      assertThat(read(client, "desk://handbook")).isEqualTo("Be kind");
      assertDenied(() -> read(client, "desk://files/salaries"));

      user = "ann";
      assertThat(read(client, "desk://files/ann")).isEqualTo("File of ann");
      assertDenied(() -> read(client, "desk://files/bob"));
      assertThat(client.getPrompt(prompt("greeting")).toString()).contains("Greet bob");
      assertDenied(() -> client.getPrompt(prompt("dismissal")));
      CompleteRequest staff =
          new CompleteRequest(
              new PromptReference("dismissal"),
              new CompleteRequest.CompleteArgument("who", "a"),
              null,
              null);
      CompleteRequest owners =
          new CompleteRequest(
              new ResourceReference("desk://files/{owner}"),
              new CompleteRequest.CompleteArgument("owner", "a"),
              null,
              null);
      assertDenied(() -> client.completeCompletion(staff));
      assertDenied(() -> client.completeCompletion(owners));

      user = "wild";
      assertDenied(() -> read(client, "desk://files/salaries"));

      user = "boss";
      assertThat(client.listResources().resources()).hasSize(2);
      assertThat(read(client, "desk://files/salaries")).isEqualTo("Plenty");
      assertThat(client.completeCompletion(owners).completion().values()).containsExactly("ann");
    }
  }

  @Test
  void aReloadTellsClientsThatTheirToolsHaveChanged() throws IOException {
    AtomicReference<List<McpSchema.Tool>> tools = new AtomicReference<>();
    try (McpSyncClient client = connect(desk, spec -> spec.toolsChangeConsumer(tools::set))) {
      assertThat(client.listTools().tools()).extracting(McpSchema.Tool::name).contains("pay");
      Files.writeString(
          folder.resolve("ban.yml"),
          "tools: {policies: [{id: ban, rules: [{id: ban, match: {toolName: pay, senderIds: %s}, action: deny}]}]}"
              .formatted(user));
      await().until(() -> tools.get() != null);
      assertThat(tools.get())
          .extracting(McpSchema.Tool::name)
          .contains("fetch")
          .doesNotContain("pay");
    }
  }

  private McpSyncClient answering(Supplier<ElicitResult.Action> answer) {
    return connect(
        desk,
        spec ->
            spec.capabilities(ClientCapabilities.builder().elicitation().build())
                .elicitation(question -> {
                  questions.add(question.message());
                  return new ElicitResult(answer.get(), Map.of("comment", "Seen"), null);
                }));
  }

  private McpSyncClient connect(
      ConfigurableApplicationContext server, Consumer<McpClient.SyncSpec> settings) {
    String url = "http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port");
    McpClient.SyncSpec spec =
        McpClient.sync(
            HttpClientStreamableHttpTransport.builder(url)
                .httpRequestCustomizer((request, _, _, _, _) ->
                    request.setHeader(
                        "Authorization",
                        "Basic " + HttpHeaders.encodeBasicAuth(user, "secret", UTF_8)))
                .build());
    settings.accept(spec);
    McpSyncClient client = spec.build();
    client.initialize();
    return client;
  }

  private static String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    return ((TextContent)
            client
                .callTool(CallToolRequest.builder(tool).arguments(arguments).build())
                .content()
                .getFirst())
        .text();
  }

  private static String read(McpSyncClient client, String uri) {
    return ((TextResourceContents)
            client.readResource(new ReadResourceRequest(uri, null)).contents().getFirst())
        .text();
  }

  private static GetPromptRequest prompt(String name) {
    return new GetPromptRequest(name, Map.of("who", "bob"), null);
  }

  private static void assertDenied(Runnable request) {
    assertThatThrownBy(request::run).isInstanceOf(McpError.class).hasMessage("Access denied");
  }
}
