package dev.bylaw.spring.ai.mcp;

import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpStatelessAsyncServer;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;

/** The tools that an application's MCP servers offer. */
public final class McpToolBeans {
  private McpToolBeans() {}

  /** Returns the names of the tools of all servers. */
  public static Stream<String> names(ApplicationContext context) {
    return Stream.of(
            context.getBeanProvider(McpSyncServer.class).stream()
                .flatMap(server -> server.listTools().stream()),
            context.getBeanProvider(McpStatelessSyncServer.class).stream()
                .flatMap(server -> server.listTools().stream()),
            context.getBeanProvider(McpAsyncServer.class).stream()
                .flatMap(server -> server.listTools().toStream()),
            context.getBeanProvider(McpStatelessAsyncServer.class).stream()
                .flatMap(server -> server.listTools().toStream()))
        .flatMap(Function.identity())
        .map(McpSchema.Tool::name);
  }
}
