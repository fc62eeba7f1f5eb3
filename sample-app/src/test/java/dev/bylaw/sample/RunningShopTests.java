package dev.bylaw.sample;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the shop on a real port and a database file, and calls it as curl or an agent would. */
class RunningShopTests {
  @TempDir static Path data;
  private static ConfigurableApplicationContext shop;

  @BeforeAll
  static void start() {
    shop =
        SpringApplication.run(
            ShopApplication.class,
            "--server.port=0",
            "--server.shutdown=immediate",
            "--spring.datasource.url=jdbc:h2:file:" + data.resolve("shop"));
  }

  @AfterAll
  static void stop() {
    shop.close();
  }

  @Test
  void aPendingRefundSurvivesARestartAndRunsOnceWhenAManagerApproves() {
    String refund = "/support/orders/2/refund?amount=500";
    ResponseEntity<String> pending = post("support", refund);
    assertThat(pending.getStatusCode().value()).isEqualTo(403);
    String id = approvalId(pending.getBody());

    stop();
    start();

    assertThat(approvalId(post("support", refund).getBody())).isEqualTo(id);
    assertThat(approve("support", id)).isEqualTo(403);
    assertThat(approve("globex-manager", id)).isEqualTo(404);
    assertThat(approve("manager", id)).isEqualTo(200);
    assertThat(post("support", refund).getBody()).contains("\"refunded\":500");
    assertThat(approvalId(post("support", refund).getBody())).isNotEqualTo(id);
    assertThat(shop.getBean(Orders.class).get(2).getRefunded()).isEqualTo(500);
  }

  @Test
  void anAgentsLargeRefundWaitsForAManagerAndThenRunsOnce() {
    Map<String, Object> refund = Map.of("orderId", 4, "amount", 120);
    try (McpSyncClient agent = connect("globex-support")) {
      String id = approvalId(call(agent, "refund", refund));
      assertThat(approve("globex-manager", id)).isEqualTo(200);
      assertThat(call(agent, "refund", refund)).contains("\"refunded\":120", "reviewed each week");
      assertThat(approvalId(call(agent, "refund", refund))).isNotEqualTo(id);
    }
    assertThat(shop.getBean(Orders.class).get(4).getRefunded()).isEqualTo(120);
  }

  @Test
  void anAgentKeepsToItsUsersTenantAndToDiagnosticCommands() {
    try (McpSyncClient agent = connect("support")) {
      assertThat(agent.listTools().tools())
          .extracting(Tool::name)
          .containsExactlyInAnyOrder("lookUpOrder", "refund", "exec");
      assertThat(call(agent, "lookUpOrder", Map.of("orderId", 1))).contains("Keyboard");
      assertThat(call(agent, "lookUpOrder", Map.of("orderId", 4)))
          .contains("Access denied")
          .doesNotContain("Monitor");
      assertThat(call(agent, "refund", Map.of("orderId", 4, "amount", 120)))
          .contains("Access denied");
      assertThat(call(agent, "exec", Map.of("command", "df -h"))).isEqualTo("Would run: df -h");
      assertThat(call(agent, "exec", Map.of("command", "df; whoami"))).contains("Access denied");
    }
  }

  @Test
  void theChatAgentAsksBeforeItMailsAnOutsiderAndThenResumes() {
    JsonNode paused =
        JsonMapper.shared().readTree(post("support", "/support/chats/1?text=Go").getBody());
    assertThat(paused.get("answer").asString())
        .contains("\"refunded\":20", "Your user must confirm");
    String id = paused.at("/pending/0/approvalId").asString();

    assertThat(approve("manager", id)).isEqualTo(403);
    assertThat(approve("support", id)).isEqualTo(200);
    assertThat(post("manager", "/support/chats/1/resume/" + id).getStatusCode().value())
        .isEqualTo(404);
    assertThat(post("support", "/support/chats/1/resume/" + id).getBody())
        .contains("Would mail collector@example.net");
  }

  @Test
  void customersDoNotReachTheMcpServer() {
    assertThat(post("customer", "/mcp").getStatusCode().value()).isEqualTo(403);
  }

  private static McpSyncClient connect(String user) {
    McpSyncClient client =
        McpClient.sync(
                HttpClientStreamableHttpTransport.builder(url())
                    .httpRequestCustomizer((request, method, uri, body, context) ->
                        request.setHeader(HttpHeaders.AUTHORIZATION, credentials(user)))
                    .build())
            .build();
    client.initialize();
    return client;
  }

  private static String call(McpSyncClient agent, String tool, Map<String, Object> arguments) {
    var result = agent.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
    return ((TextContent) result.content().get(0)).text();
  }

  private static int approve(String user, String id) {
    return post(user, "/policy/approvals/" + id + "/approve").getStatusCode().value();
  }

  private static ResponseEntity<String> post(String user, String path) {
    return RestClient.create(url())
        .post()
        .uri(path)
        .header(HttpHeaders.AUTHORIZATION, credentials(user))
        .retrieve()
        .onStatus(status -> true, (request, response) -> {})
        .toEntity(String.class);
  }

  private static String approvalId(String refusal) {
    return JsonMapper.shared().readTree(refusal).required("approvalId").asString();
  }

  private static String credentials(String user) {
    return "Basic " + HttpHeaders.encodeBasicAuth(user, "password", null);
  }

  private static String url() {
    return "http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port");
  }
}
