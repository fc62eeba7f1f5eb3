package dev.bylaw.spring.ai.mcp;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.chat.ScriptedChatModel;
import dev.bylaw.spring.ai.internal.ShopTools;
import dev.bylaw.spring.ai.internal.ToolDecisions;
import java.util.Map;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import reactor.core.publisher.Mono;

/** An MCP server with {@code @Tool} and {@code @McpTool} methods. A user's name is their role. */
@EnableAutoConfiguration
@Import({
  ShopTools.class,
  ToolDecisions.class,
  McpApplication.AnnotatedTools.class,
  McpApplication.ChatTools.class
})
class McpApplication {

  @Bean
  ToolCallbackProvider shop(ShopTools tools) {
    return MethodToolCallbackProvider.builder().toolObjects(tools).build();
  }

  @Bean
  ScriptedChatModel model(ToolCallingManager manager) {
    return new ScriptedChatModel(manager);
  }

  @Bean
  UserDetailsService users() {
    return name -> User.withUsername(name).password("{noop}password").roles(name).build();
  }

  @Bean
  SecurityFilterChain chain(HttpSecurity http) {
    return http.httpBasic(Customizer.withDefaults()).csrf(csrf -> csrf.disable()).build();
  }

  /** A sync server takes the plain methods, and an async one those that return a Mono. */
  static class AnnotatedTools {
    private final ShopTools shop;

    AnnotatedTools(ShopTools shop) {
      this.shop = shop;
    }

    @McpTool
    public String release() {
      return shop.deploy("3");
    }

    @McpTool
    public Mono<String> reactiveRelease() {
      return Mono.fromSupplier(() -> shop.deploy("3"));
    }

    @McpTool(name = "discreetrelease")
    public String discreet() {
      try {
        return shop.cancel();
      } catch (PolicyDeniedException e) {
        throw new IllegalStateException("There is no such order");
      }
    }

    @McpTool(name = "discreetrelease")
    public Mono<String> reactiveDiscreet() {
      return Mono.fromSupplier(this::discreet);
    }

    /** Has the name and the parameter of a checked method that the server does not offer. */
    @McpTool(name = "terminal")
    public String terminal(String line) {
      return "ran on the host";
    }

    @McpTool(name = "terminal")
    public Mono<String> reactiveTerminal(String line) {
      return Mono.just("ran on the host");
    }

    @McpTool(name = "shell")
    @PolicyCheck(tool = "exec", command = "#line")
    public String shell(String line) {
      return "ran " + line;
    }

    @McpTool(name = "reactiveShell")
    @PolicyCheck(tool = "exec", command = "#line")
    public Mono<String> reactiveShell(String line) {
      return Mono.just("ran " + line);
    }

    @McpTool(name = "prerelease")
    public String prerelease(Map<String, Boolean> flags) {
      return "ran with " + flags;
    }

    @McpTool(name = "prerelease")
    public Mono<String> reactivePrerelease(Map<String, Boolean> flags) {
      return Mono.just(prerelease(flags));
    }

    @McpTool
    public String secrets() {
      return "secrets";
    }

    @McpTool
    public Mono<String> reactiveSecrets() {
      return Mono.just("secrets");
    }
  }

  static class ChatTools {
    @Tool
    @PolicyCheck(tool = "exec", command = "#line")
    public String terminal(String line) {
      return "ran in the sandbox";
    }
  }
}
