package dev.bylaw.spring.ai.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.chat.ScriptedChatModel;
import dev.bylaw.spring.ai.internal.Manager;
import dev.bylaw.spring.ai.internal.ShopTools;
import dev.bylaw.spring.ai.internal.ToolDecisions;
import dev.bylaw.spring.approval.Approvals;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.customizer.McpSyncHttpClientRequestCustomizer;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpStatelessAsyncServer;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.mcp.McpToolUtils;
import org.springframework.ai.mcp.SyncMcpToolCallbackProvider;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.HttpHeaders;

/** Talks to each kind of server with the real MCP client, over HTTP and in one session. */
@ParameterizedClass
@CsvSource({"STREAMABLE,SYNC", "STREAMABLE,ASYNC", "STATELESS,SYNC", "STATELESS,ASYNC", "SSE,SYNC"})
class McpServerGuardTests {
  private static final String DENIED = "error: {\"error\":\"Access denied\"}";
  private static ConfigurableApplicationContext server;
  private static McpSyncClient client;
  private static volatile String user;

  private final boolean async;
  private final List<String> ran = server.getBean(ShopTools.class).ran();
  private final List<String> decisions = server.getBean(ToolDecisions.class).lines();

  McpServerGuardTests(String protocol, String type) {
    this.async = type.equals("ASYNC");
  }

  @BeforeParameterizedClassInvocation
  @SuppressWarnings({"deprecation", "removal"}) // SSE is still what an unset protocol means.
  static void start(String protocol, String type) {
    server =
        new SpringApplicationBuilder(McpApplication.class)
            .properties(
                "server.port=0",
                "server.address=127.0.0.1",
                "server.shutdown=immediate",
                "policy.locations=classpath:agents/tools.yml",
                "spring.ai.mcp.server.protocol=" + protocol,
                "spring.ai.mcp.server.type=" + type)
            .run();
    String url = "http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port");
    McpSyncHttpClientRequestCustomizer signIn =
        (request, method, uri, body, context) ->
            request.setHeader(
                "Authorization", "Basic " + HttpHeaders.encodeBasicAuth(user, "password", UTF_8));
    user = "MANAGER";
    client =
        McpClient.sync(
                protocol.equals("SSE")
                    ? HttpClientSseClientTransport.builder(url)
                        .httpRequestCustomizer(signIn)
                        .build()
                    : HttpClientStreamableHttpTransport.builder(url)
                        .httpRequestCustomizer(signIn)
                        .build())
            .build();
    client.initialize();
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    client.closeGracefully();
    server.close();
  }

  /** A manager opened the session, which must gain its later users nothing. */
  @BeforeEach
  void signInAsSupport() {
    user = "SUPPORT";
    ran.clear();
    decisions.clear();
  }

  @Test
  void aToolRunsAsTheSenderOfTheMessage() {
    assertThat(call("whoami", Map.of())).isEqualTo("\"SUPPORT\"");
    assertThat(decisions).containsExactly("SUPPORT mcp whoami allow");
  }

  @Test
  void aRefusalIsAnErrorResultThatNamesNoRule() {
    assertThat(call("refund", Map.of("amount", 500))).isEqualTo(DENIED);
    assertThat(call("refund", Map.of("amount", 5))).isEqualTo("\"refunded 5\"");
    assertThat(ran).containsExactly("refunded 5");
  }

  @Test
  void eachCallerHasTheirOwnListAndAHiddenToolIsStillRefused() {
    assertThat(listed()).contains("refund", "deploy").doesNotContain("payroll");
    assertThat(call("payroll", Map.of())).isEqualTo(DENIED);
    user = "MANAGER";
    assertThat(listed()).contains("payroll");
    assertThat(call("payroll", Map.of())).isEqualTo("\"payroll\"");
  }

  @Test
  void aMethodWithTwoGuardsIsDecidedOnce() {
    assertThat(call("exec", Map.of("line", "ls"))).isEqualTo("\"ran ls\"");
    assertThat(decisions).containsExactly("SUPPORT mcp exec allow");
  }

  @Test
  void oneApprovalLetsAMethodWithTwoGuardsRunOnce() {
    Map<String, Object> arguments = Map.of("version", "2");
    String pending = call("deploy", arguments);
    assertThat(pending).contains("Approval required").doesNotContain("risky", "production");
    Manager.approve(server.getBean(Approvals.class), pending);
    assertThat(call("deploy", arguments)).isEqualTo("\"deployed 2\"");
    assertThat(call("deploy", arguments)).contains("Approval required").isNotEqualTo(pending);
    assertThat(ran).containsExactly("deployed 2");
    assertThat(decisions).hasSize(3);
  }

  @Test
  void aResourceThatCannotBeFoundIsAnErrorOfTheToolAndNotOfTheProtocol() {
    assertThat(call("reopen", Map.of("id", 9))).isEqualTo("error: There is no order 9");
  }

  @Test
  void theNamedActionOfAToolIsCheckedForTheSender() {
    assertThat(call("cancel", Map.of())).startsWith("error: ").contains("Access denied");
    user = "MANAGER";
    assertThat(call("cancel", Map.of())).isEqualTo("\"cancelled\"");
  }

  @Test
  void mcpToolMethodsAreGuardedWithOrWithoutAPolicyCheck() {
    String shell = async ? "reactiveShell" : "shell";
    String secrets = async ? "reactiveSecrets" : "secrets";
    assertThat(listed()).contains(shell).doesNotContain(secrets);
    assertThat(call(shell, Map.of("line", "ls"))).isEqualTo("ran ls");
    assertThat(call(shell, Map.of("line", "whoami"))).isEqualTo(DENIED);
    assertThat(call(secrets, Map.of())).isEqualTo(DENIED);
    assertThat(decisions)
        .containsExactly(
            "SUPPORT mcp exec allow", "SUPPORT mcp exec deny", "SUPPORT mcp " + secrets + " deny");
  }

  @Test
  void aToolDoesNotBorrowTheCheckOfANamesake() {
    assertThat(listed()).doesNotContain("terminal");
    assertThat(call("terminal", Map.of("line", "ls"))).isEqualTo(DENIED);
    assertThat(decisions).containsExactly("SUPPORT mcp terminal deny");
  }

  @Test
  void aRefusalFromInsideAToolNamesItsApproval() {
    String release = async ? "reactiveRelease" : "release";
    String pending = call(release, Map.of());

    assertThat(pending).startsWith("error: {").contains("approvalId");
    Manager.approve(server.getBean(Approvals.class), pending);
    assertThat(call(release, Map.of())).isEqualTo("deployed 3");
  }

  @Test
  void aToolThatCatchesARefusalFailsInItsOwnWords() {
    assertThat(call("discreetrelease", Map.of()))
        .contains("There is no such order")
        .doesNotContain("Access denied");
  }

  @Test
  void rulesSeeTheValuesThatTheToolGets() {
    assertThat(call("prerelease", Map.of("flags", Map.of("force", "True")))).isEqualTo(DENIED);
    assertThat(call("prerelease", Map.of("flags", Map.of("force", false))))
        .isEqualTo("ran with {force=false}");
  }

  @Test
  void aDecoyArgumentIsRefused() {
    assertThat(call(async ? "reactiveShell" : "shell", Map.of("line", "whoami", "command", "ls")))
        .startsWith("error: ")
        .contains("command");
  }

  @Test
  void aNamedActionSeesTheRequestOnWhicheverThreadTheToolRuns() {
    add(FunctionToolCallback.builder("unrelease", server.getBean(ShopTools.class)::cancel).build());
    user = "MANAGER";
    assertThat(call("unrelease", Map.of())).isEqualTo("\"cancelled\"");
    user = "TRAVELLER";
    assertThat(call("unrelease", Map.of())).isEqualTo(DENIED);
  }

  @Test
  void aToolAddedAtRunTimeIsGuarded() {
    add(FunctionToolCallback.builder("late", () -> "late").build());
    assertThat(listed()).doesNotContain("late");
    assertThat(call("late", Map.of())).isEqualTo(DENIED);
    user = "MANAGER";
    assertThat(call("late", Map.of())).isEqualTo("\"late\"");
  }

  @Test
  void aChatClientGuardsTheToolsOfAnMcpClientBeforeTheyLeave() {
    user = "MANAGER";
    ChatClient chat =
        server
            .getBean(ChatClient.Builder.class)
            .defaultTools(SyncMcpToolCallbackProvider.builder().mcpClients(client).build())
            .build();
    String answer =
        PolicyScope.current()
            .withSender("job")
            .call(() -> chat.prompt("payroll\nwhoami").stream().content())
            .blockLast();
    assertThat(answer).contains("Access denied", "MANAGER");
    assertThat(server.getBean(ScriptedChatModel.class).offered()).doesNotContain("payroll");
    assertThat(decisions)
        .containsExactly(
            "job internal payroll deny", "job internal whoami allow", "MANAGER mcp whoami allow");
  }

  private static void add(ToolCallback tool) {
    server
        .getBeanProvider(McpSyncServer.class)
        .ifAvailable(s -> s.addTool(McpToolUtils.toSyncToolSpecification(tool)));
    server
        .getBeanProvider(McpAsyncServer.class)
        .ifAvailable(s -> s.addTool(McpToolUtils.toAsyncToolSpecification(tool)).block());
    server
        .getBeanProvider(McpStatelessSyncServer.class)
        .ifAvailable(s -> s.addTool(McpToolUtils.toStatelessSyncToolSpecification(tool, null)));
    server
        .getBeanProvider(McpStatelessAsyncServer.class)
        .ifAvailable(
            s -> s.addTool(McpToolUtils.toStatelessAsyncToolSpecification(tool, null)).block());
  }

  private static List<String> listed() {
    return client.listTools().tools().stream().map(Tool::name).toList();
  }

  private static String call(String tool, Map<String, Object> arguments) {
    CallToolResult result =
        client.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
    return (Boolean.TRUE.equals(result.isError()) ? "error: " : "")
        + ((TextContent) result.content().get(0)).text();
  }
}
