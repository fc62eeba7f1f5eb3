package dev.bylaw.spring.ai.internal;

import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.ToolEnforcer;
import org.springframework.context.annotation.Bean;

/** The bean that the guards of Spring AI and MCP share. Each of them imports it. */
public final class JsonToolConfiguration {

  @Bean
  JsonToolEnforcer policyJsonToolEnforcer(
      ToolEnforcer tools, PolicyEnforcer enforcer, Callers callers) {
    return new JsonToolEnforcer(tools, enforcer, callers);
  }
}
