package dev.bylaw.spring.ai.mcp;

import dev.bylaw.spring.ai.internal.JsonToolConfiguration;
import dev.bylaw.spring.ai.internal.JsonToolEnforcer;
import io.modelcontextprotocol.server.McpSyncServer;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Guards the tools of every MCP server bean. */
@AutoConfiguration
@ConditionalOnClass(McpSyncServer.class)
@Import(JsonToolConfiguration.class)
public final class McpAutoConfiguration {

  @Bean
  static McpServerPostProcessor policyMcpServerPostProcessor(
      ObjectProvider<JsonToolEnforcer> enforcer, ListableBeanFactory beans) {
    return new McpServerPostProcessor(enforcer, beans);
  }
}
