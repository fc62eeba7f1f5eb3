package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.ai.mcp.McpServerPostProcessor;
import io.modelcontextprotocol.server.McpSyncServer;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Guards the tools of every MCP server bean. */
@AutoConfiguration
@ConditionalOnClass(McpSyncServer.class)
public final class McpAutoConfiguration {

  @Bean
  static McpServerPostProcessor policyMcpServerPostProcessor(ListableBeanFactory beans) {
    return new McpServerPostProcessor(beans);
  }
}
