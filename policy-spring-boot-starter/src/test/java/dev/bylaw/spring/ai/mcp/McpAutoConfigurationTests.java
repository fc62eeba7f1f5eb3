package dev.bylaw.spring.ai.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.autoconfigure.McpAutoConfiguration;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.autoconfigure.SpringAiAutoConfiguration;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ListToolsResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.ai.mcp.McpToolUtils;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class McpAutoConfigurationTests {
  private final DirectTransport transport = new DirectTransport();
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(
                  PolicyAutoConfiguration.class,
                  SpringAiAutoConfiguration.class,
                  McpAutoConfiguration.class))
          .withPropertyValues("policy.locations=classpath:agents/tools.yml");

  @Test
  void aServerThatIsNoBeanFailsStartUp() {
    handBuiltServer();
    runner
        .withBean("ownTransport", DirectTransport.class, () -> transport)
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContainingAll("'ownTransport'", "Declare its server as a bean"));
  }

  @Test
  void aHandBuiltServerBeanIsGuardedAndKeepsItsOwnFilter() {
    runner
        .withBean(DirectTransport.class, () -> transport)
        .withBean(McpStatelessSyncServer.class, this::handBuiltServer, b -> b.setLazyInit(true))
        .run(context -> {
          PolicyScope job = PolicyScope.current().withSender("job");
          var list = (ListToolsResult) job.call(() -> transport.send("tools/list", Map.of()));
          assertThat(list.tools())
              .extracting(Tool::name)
              .containsExactly("refund", "purge", "whoami");
          assertThat(job.call(() -> call("payroll"))).contains("Access denied");
          assertThat(job.call(() -> call("whoami"))).contains("job on boundedElastic");
          assertThat(call("whoami")).as("with no caller").contains("Access denied");
        });
  }

  @Test
  void eachIntegrationIsOptional() {
    without("io.modelcontextprotocol")
        .run(context ->
            assertThat(context)
                .hasSingleBean(ToolGuard.class)
                .doesNotHaveBean(McpServerPostProcessor.class));
    without("org.springframework.ai")
        .run(context ->
            assertThat(context)
                .hasSingleBean(McpServerPostProcessor.class)
                .doesNotHaveBean(ToolGuard.class));
    without("io.modelcontextprotocol", "org.springframework.ai")
        .run(context ->
            assertThat(context)
                .doesNotHaveBean("policyToolPostProcessor")
                .doesNotHaveBean("policyMcpServerPostProcessor"));
  }

  private ApplicationContextRunner without(String... packages) {
    return runner.withClassLoader(new FilteredClassLoader(packages));
  }

  private String call(String tool) {
    return ((CallToolResult)
            transport.send("tools/call", Map.of("name", tool, "arguments", Map.of())))
        .content()
        .toString();
  }

  /** Unlike an auto-configured server, this one runs its tools on another thread. */
  private McpStatelessSyncServer handBuiltServer() {
    var server = McpServer.sync(transport);
    for (String name : new String[] {"report", "refund", "payroll", "purge", "whoami"}) {
      server.tools(
          McpToolUtils.toStatelessSyncToolSpecification(
              FunctionToolCallback.builder(
                      name,
                      () ->
                          PolicyScope.current().sender().id()
                              + " on "
                              + Thread.currentThread().getName())
                  .build(),
              null));
    }
    return server.addToolFilter((context, tool) -> !tool.name().equals("report")).build();
  }
}
