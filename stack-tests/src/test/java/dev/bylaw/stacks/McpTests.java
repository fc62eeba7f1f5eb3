package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.PolicyCheck;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessAsyncServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.mcp.server.webflux.transport.WebFluxStatelessServerTransport;
import org.springframework.ai.mcp.server.webflux.transport.WebFluxStreamableServerTransportProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.web.reactive.function.server.RouterFunction;
import reactor.core.publisher.Mono;

/** MCP servers on WebFlux's transports, with the SDK's own client. */
@ExtendWith(LoopWatch.class)
class McpTests {

  private static final String YAML =
      """
      policy:
        approvals.wait: 15s
        policies:
          - id: server
            statements:
              - {action: [/**, "approval:*"], condition: authenticated}
              - {action: "mcp:resource:*", condition: hasRole('ANN')}
              - {action: "doc:read", condition: hasRole('ANN')}
        tools.policies:
          - id: tools
            default: deny
            rules:
              - {id: all, match: {toolName: [read, refund, send]}, action: allow}
              - {id: ann, match: {toolName: secret, condition: hasRole('ANN')}, action: allow}
              - {id: asked, match: {toolName: refund}, action: require_approval}
              - {id: own, match: {toolName: send}, action: require_approval, approval: {by: caller}}
      """;

  private static final List<String> TOOLS = List.of("read", "secret", "refund", "send");

  private static Server server;

  /** Whom the client's next message is from. */
  private final AtomicReference<String> user = new AtomicReference<>("ann");

  @BeforeAll
  static void start() {
    server = Server.start(Stack.REACTIVE, YAML, Servers.class, Docs.class, Server.NoCsrf.class);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/stateless"})
  void eachMessageIsDecidedForItsSender(String endpoint) {
    try (McpSyncClient client = connect(client(endpoint))) {
      assertThat(client.listTools().tools()).map(McpSchema.Tool::name).contains("secret");
      assertThat(call(client, "secret")).isEqualTo("ran secret");
      assertThat(call(client, "read")).isEqualTo("ran read");

      user.set("bob");
      assertThat(client.listTools().tools())
          .map(McpSchema.Tool::name)
          .doesNotContain("secret")
          .contains("read");
      assertThat(call(client, "secret")).contains("Access denied");
      assertThat(call(client, "read")).as("its own check").contains("Access denied");
    }
  }

  @Test
  void resourcesAreListedAndReadByThoseWhoMay() {
    try (McpSyncClient client = connect(client("/mcp"))) {
      McpSchema.Resource plan = client.listResources().resources().getFirst();
      assertThat(client.readResource(plan).contents()).hasSize(1);
      user.set("bob");
      assertThat(client.listResources().resources()).isEmpty();
      assertThatThrownBy(() -> client.readResource(plan)).hasMessageContaining("Access denied");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/mcp", "/stateless"})
  void aCallWaitsForItsApproval(String endpoint) {
    try (McpSyncClient client = connect(client(endpoint))) {
      CompletableFuture<String> refund =
          CompletableFuture.supplyAsync(() -> call(client, "refund"), Thread::startVirtualThread);
      String id = OperationsTests.pending(server, 1).getFirst();
      server.post("manager", "/policy/approvals/" + id + "/approve", "application/json", "{}");
      assertThat(refund.join()).isEqualTo("ran refund");
    }
  }

  @Test
  void onlyTheCallerConfirmsTheirCall() {
    AtomicReference<String> answerer = new AtomicReference<>("bob");
    McpClient.SyncSpec asking =
        client("/mcp")
            .capabilities(McpSchema.ClientCapabilities.builder().elicitation().build())
            .elicitation(_ -> {
              user.set(answerer.get());
              return new McpSchema.ElicitResult(McpSchema.ElicitResult.Action.ACCEPT, Map.of());
            });
    try (McpSyncClient client = connect(asking)) {
      assertThat(call(client, "send")).contains("Approval required");
      user.set("ann");
      answerer.set("ann");
      assertThat(call(client, "send")).isEqualTo("ran send");
    }
  }

  private McpClient.SyncSpec client(String endpoint) {
    return McpClient.sync(
        HttpClientStreamableHttpTransport.builder(server.address())
            .endpoint(endpoint)
            .httpRequestCustomizer((request, _, _, _, _) ->
                request.setHeader("Authorization", Server.basic(user.get())))
            .build());
  }

  private static McpSyncClient connect(McpClient.SyncSpec spec) {
    McpSyncClient client = spec.build();
    client.initialize();
    return client;
  }

  private static String call(McpSyncClient client, String tool) {
    var result =
        client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(Map.of()).build());
    return ((McpSchema.TextContent) result.content().getFirst()).text();
  }

  static class Docs {

    @PolicyCheck(action = "doc:read")
    String read() {
      return "read";
    }

    @PolicyCheck(action = "doc:read")
    Mono<String> readLater() {
      return Mono.just("read");
    }
  }

  static class Servers {

    private static McpSchema.Tool tool(String name) {
      return McpSchema.Tool.builder(name, Map.of("type", "object")).build();
    }

    private static McpSchema.CallToolResult ran(String name) {
      return McpSchema.CallToolResult.builder().addTextContent("ran " + name).build();
    }

    @Bean
    WebFluxStreamableServerTransportProvider streamable() {
      return WebFluxStreamableServerTransportProvider.builder().messageEndpoint("/mcp").build();
    }

    @Bean
    WebFluxStatelessServerTransport stateless() {
      return WebFluxStatelessServerTransport.builder().messageEndpoint("/stateless").build();
    }

    @Bean
    RouterFunction<?> routes(
        WebFluxStreamableServerTransportProvider streamable,
        WebFluxStatelessServerTransport stateless) {
      return streamable.getRouterFunction().andOther(stateless.getRouterFunction());
    }

    @Bean
    McpSyncServer sync(WebFluxStreamableServerTransportProvider transport, Docs docs) {
      var server = McpServer.sync(transport);
      for (String name : TOOLS) {
        server.toolCall(tool(name), (_, _) -> ran(name.equals("read") ? docs.read() : name));
      }
      return server
          .resources(
              new McpServerFeatures.SyncResourceSpecification(
                  McpSchema.Resource.builder("docs://plan", "plan").build(),
                  (_, request) ->
                      McpSchema.ReadResourceResult.builder(
                              List.of(
                                  McpSchema.TextResourceContents.builder(request.uri(), "plan")
                                      .build()))
                          .build()))
          .build();
    }

    @Bean
    McpStatelessAsyncServer async(WebFluxStatelessServerTransport transport, Docs docs) {
      var server = McpServer.async(transport);
      for (String name : TOOLS) {
        Mono<String> later =
            Mono.delay(Duration.ofMillis(1))
                .flatMap(_ -> name.equals("read") ? docs.readLater() : Mono.just(name));
        server.toolCall(tool(name), (_, _) -> later.map(Servers::ran));
      }
      return server.build();
    }
  }
}
