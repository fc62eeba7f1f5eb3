package dev.bylaw.spring.conversation;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.chat.ScriptedChatModel;
import dev.bylaw.spring.approval.Approvals;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.ai.mcp.annotation.McpArg;
import org.springframework.ai.mcp.annotation.McpComplete;
import org.springframework.ai.mcp.annotation.McpPrompt;
import org.springframework.ai.mcp.annotation.McpResource;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.security.concurrent.DelegatingSecurityContextExecutor;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** A help desk whose tools are served to a chat, over MCP and over HTTP. */
@EnableAutoConfiguration
@Import({Desk.Tools.class, Desk.Checked.class, Desk.Library.class})
class Desk {

  static ConfigurableApplicationContext start(String... settings) {
    return new SpringApplicationBuilder(Desk.class)
        .properties(
            "server.port=0",
            "server.address=127.0.0.1",
            "server.shutdown=immediate",
            "policy.approvals.max-pending=100",
            "policy.locations=classpath:conversations/desk.yml")
        .properties(settings)
        .run();
  }

  @Bean
  ToolCallbackProvider deskTools(Tools tools) {
    return MethodToolCallbackProvider.builder().toolObjects(tools).build();
  }

  @Bean
  ScriptedChatModel model(ToolCallingManager manager) {
    return new ScriptedChatModel(manager);
  }

  @Bean
  UserDetailsService users() {
    return name -> User.withUsername(name).password("{noop}secret").roles("USER").build();
  }

  @Bean
  SecurityFilterChain chain(HttpSecurity http) {
    return http.httpBasic(Customizer.withDefaults()).csrf(csrf -> csrf.disable()).build();
  }

  public record Quote(int price) {}

  public static class Tools {

    final List<String> ran = new CopyOnWriteArrayList<>();
    private final Approvals approvals;

    Tools(Approvals approvals) {
      this.approvals = approvals;
    }

    @Tool
    public String fetch() {
      return "a page";
    }

    @Tool
    public String sendMail(String to, @ToolParam(required = false) String note) {
      ran.add("mail to " + to + " by " + PolicyScope.current().agent());
      return "sent";
    }

    @Tool
    public String print(String text) {
      return "printed";
    }

    @Tool
    public Quote quote(int price) {
      Assert.isTrue(price > 0, "No such price");
      return new Quote(price);
    }

    @Tool
    public String pay(int amount) {
      return "paid";
    }

    @Tool
    public String confirmElsewhere(String id) {
      return CompletableFuture.supplyAsync(
              () -> confirm(id), new DelegatingSecurityContextExecutor(Thread::startVirtualThread))
          .exceptionally(Throwable::getMessage)
          .join();
    }

    @Tool
    public String confirm(String id) {
      return approvals.approve(id, null).status().name();
    }
  }

  @RestController
  public static class Checked {

    @GetMapping("/desk/refund/{amount}")
    @PolicyCheck
    public String refund(@PathVariable int amount) {
      return "refunded";
    }

    @PolicyCheck
    public Quote quote(int price) {
      Assert.isTrue(price > 0, "No such price");
      return new Quote(price);
    }

    @PolicyCheck(tool = "quote")
    public CompletableFuture<Quote> quoteLater(int price) {
      return CompletableFuture.supplyAsync(() -> new Quote(price));
    }

    @PolicyCheck(tool = "quote")
    public Mono<Quote> quoteOnDemand(int price) {
      return price > 0 ? Mono.just(new Quote(price)) : Mono.error(new IllegalArgumentException());
    }

    @PolicyCheck
    public void pay(int amount) {}

    @PolicyCheck
    public void sign(Runnable approval) {
      approval.run();
    }
  }

  public static class Library {

    @McpResource(name = "handbook", uri = "desk://handbook")
    public String handbook() {
      return "Be kind";
    }

    @McpResource(name = "salaries", uri = "desk://files/salaries")
    public String salaries() {
      return "Plenty";
    }

    @McpResource(name = "file", uri = "desk://files/{owner}")
    public String file(String owner) {
      return "File of " + owner;
    }

    @McpPrompt(name = "greeting")
    public String greeting(@McpArg(name = "who") String who) {
      return "Greet " + who;
    }

    @McpPrompt(name = "dismissal")
    public String dismissal(@McpArg(name = "who") String who) {
      return "Dismiss " + who;
    }

    @McpComplete(prompt = "dismissal")
    public List<String> staff(String prefix) {
      return List.of("ann");
    }

    @McpComplete(uri = "desk://files/{owner}")
    public List<String> owners(String prefix) {
      return List.of("ann");
    }
  }
}
