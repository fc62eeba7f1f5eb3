package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.testing.TestServer;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.ModelAndView;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

/** What a page asks in order to show its buttons and its menu. */
class MenuTests {

  private static final String POLICIES =
      """
      server.servlet.context-path: /shop
      policy.policies:
        - id: app
          statements:
            - action: /public/**
            - {action: [GET /orders, /unlisted], condition: authenticated}
            - {action: [POST /orders, 'user:ban'], condition: hasRole('ADMIN')}
            - {action: 'doc:edit', condition: authenticated and resource.owner == principal.id}
            - {action: export, condition: {rateLimiter: {permits: 1, per: 1h}}}
      """;

  @Test
  void oneCallTellsTheActionsAndRoutesThatACallerCanReach() {
    try (TestServer server = TestServer.start(POLICIES, Pages.class, LinkTests.OwnChain.class)) {
      assertThat(server.get(null, "/shop/public/menu").body()).isEqualTo("[export]");
      assertThat(server.get("customer", "/shop/public/menu").body())
          .isEqualTo("[/orders, doc:edit, export]");
      assertThat(server.get("admin", "/shop/public/menu").body())
          .isEqualTo("[/orders, POST /orders, /unlisted, doc:edit, user:ban, export]");
      assertThat(server.audit().lines()).containsOnly("GET /public/menu allow");
    }
  }

  @Test
  void aTemplateAsksHasPermissionAndTakesNoPermit() {
    try (TestServer server = TestServer.start(POLICIES, Pages.class)) {
      assertThat(server.get("customer", "/shop/public/page").body()).isEqualTo("edit export");
      assertThat(server.get("admin", "/shop/public/page").body()).isEqualTo(" export");
      assertThat(server.get(null, "/shop/public/page").body()).isEqualTo(" export");
      assertThat(server.audit().lines()).containsOnly("GET /public/page allow");
    }
  }

  @RestController
  static class Pages {

    private static final String PAGE =
        "<th:block sec:authorize=\"hasPermission(#vars.doc, 'doc:edit')\">edit</th:block> "
            + "<th:block sec:authorize=\"hasPermission(null, 'export')\">export</th:block>";

    private final PolicyGuard guard;

    Pages(PolicyGuard guard) {
      this.guard = guard;
    }

    @GetMapping("/public/menu")
    String menu() {
      return guard
          .reachable("/orders", "POST /orders", "/unlisted", "doc:edit", "user:ban", "export")
          .toString();
    }

    @GetMapping("/public/page")
    ModelAndView page() {
      return new ModelAndView("menu", Map.of("doc", Map.of("owner", "customer")));
    }

    @Bean
    ThymeleafViewResolver templates() {
      return LinkTests.template(PAGE);
    }
  }
}
