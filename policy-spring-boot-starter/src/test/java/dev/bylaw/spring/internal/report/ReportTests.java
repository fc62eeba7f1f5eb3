package dev.bylaw.spring.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.web.servlet.function.RequestPredicates.DELETE;
import static org.springframework.web.servlet.function.RequestPredicates.GET;
import static org.springframework.web.servlet.function.RequestPredicates.headers;
import static org.springframework.web.servlet.function.RequestPredicates.param;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.autoconfigure.ReportAutoConfiguration;
import dev.bylaw.spring.internal.inventory.Inventories;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.testing.Contexts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.support.HttpRequestHandlerServlet;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** One running application, whose servlet path is {@code /api}, against varied policies. */
@ExtendWith(OutputCaptureExtension.class)
class ReportTests {
  private static final String SIGNED_IN =
      "- {action: '*', except: ['console:*', 'approval:*'], condition: authenticated}\n";

  @AutoClose
  private static final ConfigurableApplicationContext context =
      new SpringApplicationBuilder(Shop.class)
          .run(
              "--server.address=127.0.0.1",
              "--server.port=0",
              "--spring.mvc.servlet.path=/api",
              "--spring.web.resources.static-locations=classpath:report/static/",
              "--spring.ai.mcp.client.enabled=false",
              "--spring.ai.mcp.server.protocol=stateless",
              "--management.endpoints.web.exposure.include=health,env",
              "--policy.mode=audit",
              "--policy.console.enabled=true");

  private static final Inventory inventory = Inventories.of(context);

  @Test
  void patternsForWhatTheFrameworkServesRaiseNoAlarm() {
    assertThat(
            findings(
                """
                - action: [/api/error, /login, /logout, /favicon.ico, GET /api/actuator/health/**]
                - action: [GET /api/css/**, /api/css/shop.css, /api/webjars/**, /api/policy/**, /legacy/reports]
                - {action: [/api/orders/42, OPTIONS /api/orders/*, 'DELETE /api/carts/#{principal.id}'], effect: deny, condition: hasRole('GUEST')}
                """
                    + SIGNED_IN))
        .isEmpty();
  }

  @Test
  void patternsThatMatchNothingAreListedWithTheirPlace() {
    assertThat(
            findings(
                """
                - {effect: deny, action: [/orders/*, GET /api/Orders/*, PUT /api/orders/*], except: /api/js/**}
                - {effect: deny, action: {path: {pattern: /api/ORDERS/1, options: {caseSensitive: false}}}}
                """
                    + SIGNED_IN))
        .containsExactly(
            "Patterns that match no endpoint:",
            "shop.yml:3:3: /orders/*",
            "shop.yml:3:3: GET /api/Orders/*",
            "shop.yml:3:3: PUT /api/orders/*",
            "shop.yml:3:3: /api/js/**");
  }

  @Test
  void endpointsThatNobodyCanReachAreListedWithTheCause() {
    assertThat(
            findings(
                """
                - {action: /api/**, except: DELETE /api/carts/*, condition: "principal.attributes.team == 'shop'"}
                - {effect: deny, action: /api/orders/summary}
                - {effect: deny, action: /api/carts/**, condition: hasRole('GUEST')}
                """))
        .containsExactly(
            "Endpoints that nobody can reach:",
            "DELETE /api/carts/{id}: no statement allows it",
            "GET /api/orders/summary: always denied by shop.yml:4:3",
            "POST /api/orders/{id}/refund: no statement allows its action 'order:refund'");
  }

  @Test
  void anEndpointThatOnlyARegexOpensIsNotCalledUnreachable() {
    assertThat(
            findings(
                """
                - {action: [/api/**, 'order:*'], except: /api/carts/*, condition: authenticated}
                - {action: '/api/carts/{id:c-[0-9]{7}}', condition: authenticated}
                """))
        .isEmpty();
  }

  @Test
  void endpointsOpenToAnonymousCallersAreListedButAreNoFault() {
    String open =
        "- action: [/api/orders/summary, /api/orders/*/refund, GET /api/carts/demo, /api/actuator/**]\n";

    assertThat(findings(open + SIGNED_IN))
        .containsExactly(
            "Endpoints open to anonymous callers:",
            "GET /api/carts/{id} (some requests)",
            "GET /api/orders/summary",
            "GET /api/actuator/env",
            "GET /api/actuator/env/{toMatch}");
    assertThat(report(statements(open + SIGNED_IN)).hasFaults()).isFalse();
  }

  @Test
  void fieldsAreFollowedThroughLoopsAndOtherActions() {
    assertThat(
            findings(
                """
                - {effect: deny, action: order:refund, condition: "resource.lines.any(l, l.prise > 1 or l.price > 2)"}
                - {effect: deny, action: order:refund, condition: "resource.gfit?.price > 1 or resource.notes[action] == 'a'"}
                - {effect: deny, action: order:refund, condition: "resource.lines.all(l, permitted('line:read', l))"}
                - {action: line:read, condition: resource.price > resource.cost}
                """
                    + SIGNED_IN))
        .containsExactly(
            "Fields that do not exist:",
            "shop.yml:3:3: resource.lines.*.prise: Line has no 'prise'; did you mean 'price'?",
            "shop.yml:4:3: resource.gfit: Order has no 'gfit'; did you mean 'gift'?",
            "shop.yml:6:3: resource.cost: Line has no 'cost'");
  }

  @Test
  void resourceFieldsAreLookedUpAsTheEngineReadsThem() {
    assertThat(
            findings(
                """
                - {effect: deny, action: order:refund, condition: "resource.onwer == 'a' or resource.lines[0].prise > 1"}
                - {effect: deny, action: order:*, condition: "resource.lines[0].price > 1 or resource.notes.any == 'a'"}
                - {effect: deny, action: order:refund, condition: "resource.gift.price > 1 or resource.payment.iban == 'a'"}
                - {effect: deny, action: order:list, condition: resource.owner == 'a'}
                - {effect: deny, action: invoice:void, condition: resource.unseen == 'a'}
                """
                    + SIGNED_IN))
        .containsExactly(
            "Fields that do not exist:",
            "shop.yml:3:3: resource.lines.0.prise: Line has no 'prise'; did you mean 'price'?",
            "shop.yml:3:3: resource.onwer: Order has no 'onwer'; did you mean 'owner'?",
            "shop.yml:6:3: resource.owner: Orders.list names no resource");
  }

  @Test
  void rulesAreHeldAgainstToolsAndTheirArguments() {
    String yaml =
        """
        policies: {id: shop, statements: {action: '*', except: ['console:*', 'approval:*'], condition: authenticated}}
        tools:
          policies:
            id: tools
            rules:
            - {id: a, action: deny, match: {toolName: [REPRICE, 'weath*', stock, '*']}}
            - {id: b, action: deny, match: {toolName: wether}}
            - {id: c, action: deny, match: {toolName: reprice, condition: arguments.line.price > arguments.limt}}
        """;

    assertThat(lines(report(yaml)))
        .containsExactly(
            "Rules for tools that no bean declares:",
            "shop.yml:7:7: rule 'b' names 'wether'; did you mean 'weather'?",
            "Fields that do not exist:",
            "shop.yml:8:7: arguments.limt: Orders.reprice has no 'limt'; did you mean 'limit'?");
  }

  @Test
  void anActionWithinATypoOfACheckedOneIsListed() {
    assertThat(
            findings(
                "- {effect: deny, action: [order:refnud, oder:list, order:edit, order:read, 'order:re*']}\n"
                    + SIGNED_IN))
        .containsExactly(
            "Actions that no method checks:",
            "shop.yml:3:3: 'order:refnud'; did you mean 'order:refund'?",
            "shop.yml:3:3: 'oder:list'; did you mean 'order:list'?");
  }

  @Test
  void toolsWithoutAnyToolPolicyAreListed() {
    assertThat(lines(report("id: shop\nstatements:\n" + SIGNED_IN)))
        .containsExactly(
            "Tools that are always refused, as there is no tool policy:",
            "reprice",
            "stock",
            "weather");
  }

  @Test
  void theReportStaysShortHoweverMuchIsWrong() {
    String many =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "- {effect: deny, action: [/gone/%d, /api/orders/%d]}\n".formatted(i, i))
            .collect(Collectors.joining());

    assertThat(findings(many + SIGNED_IN)).hasSize(12).endsWith("and 9990 more");
  }

  @Test
  void itIsLoggedOnceAtStartUpWithTheLoadersWarnings(CapturedOutput output) {
    Contexts.with(
            """
            policy:
              policies:
                id: shop
                statements:
                - {action: /**}
                - {action: /admin/**, condition: hasRole('ADMIN')}
              tools.policies:
                id: tools
                rules: {id: remote, action: deny, match: {toolName: elsewhere}}
            """)
        .withConfiguration(AutoConfigurations.of(ReportAutoConfiguration.class))
        .withBean(ToolCallbackProvider.class, () -> () -> new ToolCallback[0])
        .run(started ->
            assertThat(output.getOut())
                .containsOnlyOnce("are in force (statements: 2, tool rules: 1)")
                .containsOnlyOnce(
                    started.getBean(PolicyEngine.class).policies().warnings().get(0).message())
                .doesNotContain("elsewhere", "match no endpoint"));
  }

  private static List<String> findings(String statements) {
    return lines(report(statements(statements)));
  }

  private static String statements(String statements) {
    return "id: shop\nstatements:\n" + statements + "\n---\n{id: tools, default: allow}";
  }

  private static Report report(String yaml) {
    LoadedPolicies policies = new PolicyLoader().add(new PolicySource("shop.yml", yaml)).load();
    return new Report(policies, policies.analysis(), inventory);
  }

  private static List<String> lines(Report report) {
    return report.toString().lines().skip(1).map(String::strip).toList();
  }

  record Order(
      String owner,
      List<Line> lines,
      Map<String, String> notes,
      Optional<Line> gift,
      Payment payment) {}

  record Line(int price) {}

  interface Payment {}

  @EnableAutoConfiguration
  @Import(Orders.class)
  static class Shop {
    @Bean
    RouterFunction<ServerResponse> carts() {
      return RouterFunctions.route()
          .path(
              "/carts",
              carts ->
                  carts.route(
                      GET("/{id}")
                          .and(param("a", "b").negate())
                          .or(DELETE("/{id}").and(headers(any -> true))),
                      request -> ServerResponse.ok().build()))
          .build();
    }

    @Bean
    ServletRegistrationBean<?> legacy() {
      return new ServletRegistrationBean<>(new HttpRequestHandlerServlet(), "/legacy/*");
    }
  }

  @RestController
  static class Orders {
    @GetMapping({"/orders/{id}", "/orders/summary"})
    public void read() {}

    @PostMapping("/orders/{id}/refund")
    @PolicyCheck(action = "order:refund", resource = "#order")
    public void refund(Order order) {}

    @PolicyCheck(action = "order:list")
    public void list() {}

    @PolicyCheck
    public void reprice(Line line, int limit) {}

    @Tool
    public void weather() {}

    @McpTool
    public String stock() {
      return "none";
    }
  }
}
