package dev.bylaw.spring.ai.chat;

import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.mcp.DefaultMcpToolNamePrefixGenerator;
import org.springframework.ai.mcp.McpConnectionInfo;
import org.springframework.ai.mcp.McpToolNamePrefixGenerator;

/**
 * Names remote tools as Spring AI does, but each only once. Spring AI takes a tool whose
 * description was edited for a new one and gives it another name, which no rule knows.
 */
public final class StableToolNames implements McpToolNamePrefixGenerator {
  private final McpToolNamePrefixGenerator first = new DefaultMcpToolNamePrefixGenerator();
  private final Map<Key, String> names = new ConcurrentHashMap<>();

  private record Key(McpSchema.Implementation client, @Nullable String server, String tool) {}

  @Override
  public String prefixedToolName(McpConnectionInfo connection, McpSchema.Tool tool) {
    McpSchema.InitializeResult server = connection.initializeResult();
    String serverName = server != null ? server.serverInfo().name() : null;
    return names.computeIfAbsent(
        new Key(connection.clientInfo(), serverName, tool.name()),
        key -> first.prefixedToolName(connection, tool));
  }
}
