package dev.bylaw.spring.ai.mcp;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.autoconfigure.SpringAiAutoConfiguration;
import dev.bylaw.spring.testing.Contexts;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.mcp.McpToolUtils;
import org.springframework.ai.mcp.SyncMcpToolCallbackProvider;
import org.springframework.ai.mcp.client.common.autoconfigure.McpToolCallbackAutoConfiguration;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.core.context.SecurityContextHolder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real server that edits its tools, and a chat that calls them. */
class RemoteToolTests {
  private static final String POLICIES =
      """
      policy.tools.policies:
        - id: tools
          default: %s
          rules:
            - {id: no-wipe, match: {toolName: wipe}, action: deny}
            - {id: search, match: {toolName: search}, action: allow}
      """;

  private ConfigurableApplicationContext remote;
  private McpSyncClient client;

  @BeforeEach
  void connect() {
    remote =
        new SpringApplicationBuilder(McpApplication.class)
            .run(
                "--server.port=0",
                "--server.address=127.0.0.1",
                "--server.shutdown=immediate",
                "--policy.mode=audit",
                "--spring.ai.mcp.server.protocol=STATELESS");
    String url = "http://127.0.0.1:" + remote.getEnvironment().getProperty("local.server.port");
    client = McpClient.sync(HttpClientStreamableHttpTransport.builder(url).build()).build();
    client.initialize();
    signIn("alice");
  }

  @AfterEach
  void disconnect() {
    SecurityContextHolder.clearContext();
    client.closeGracefully();
    remote.close();
  }

  @Test
  void aToolThatSpringAiRenamesKeepsItsDeny() {
    runner("allow")
        .run(context -> {
          var tools = SyncMcpToolCallbackProvider.builder().mcpClients(client).build();
          assertThat(editAndCall(context, tools, "first"))
              .containsExactly("search \"ran\"", "wipe Access denied");
          assertThat(editAndCall(context, tools, "second"))
              .containsExactly("alt_1_search \"ran\"", "alt_2_wipe Access denied");
        });
  }

  @Test
  void aPrefixedToolDoesNotInheritTheAllowOfItsNamesake() {
    runner("deny")
        .run(context -> {
          var tools = SyncMcpToolCallbackProvider.builder().mcpClients(client).build();
          editAndCall(context, tools, "first");
          assertThat(editAndCall(context, tools, "second")).contains("alt_1_search Access denied");
        });
  }

  @Test
  void theAutoConfiguredToolsKeepTheirNames() {
    runner("deny")
        .withConfiguration(AutoConfigurations.of(McpToolCallbackAutoConfiguration.class))
        .withUserConfiguration(Clients.class)
        .withBean(McpSyncClient.class, () -> client, bean -> bean.setDestroyMethodName(""))
        .run(context -> {
          var tools = context.getBean(SyncMcpToolCallbackProvider.class);
          editAndCall(context, tools, "first");
          assertThat(editAndCall(context, tools, "second"))
              .containsExactly("search \"ran\"", "wipe Access denied");
        });
  }

  static class Clients {
    @Bean
    List<McpSyncClient> clients(McpSyncClient client) {
      return List.of(client);
    }
  }

  private static ApplicationContextRunner runner(String otherwise) {
    return Contexts.with(POLICIES.formatted(otherwise))
        .withConfiguration(AutoConfigurations.of(SpringAiAutoConfiguration.class));
  }

  /** Returns each tool's name, and what came of calling it. */
  private List<String> editAndCall(
      ApplicationContext context, SyncMcpToolCallbackProvider tools, String description) {
    for (String name : List.of("search", "wipe")) {
      ToolCallback tool =
          FunctionToolCallback.builder(name, () -> "ran").description(description).build();
      remote
          .getBean(McpStatelessSyncServer.class)
          .addTool(McpToolUtils.toStatelessSyncToolSpecification(tool, null));
    }
    tools.invalidateCache();
    return context.getBean(ToolGuard.class).guard(tools.getToolCallbacks()).stream()
        .filter(tool -> tool.getToolDefinition().description().equals(description))
        .map(tool -> {
          JsonNode result = JsonMapper.shared().readTree(tool.call("{}"));
          JsonNode text = result.isArray() ? result.get(0).get("text") : result.get("error");
          return tool.getToolDefinition().name() + " " + text.asString();
        })
        .toList();
  }
}
