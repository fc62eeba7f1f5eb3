package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.testing.Contexts;
import dev.bylaw.spring.testing.TestServer;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.security.authorization.event.AuthorizationDeniedEvent;

/** An application with no security code, on a real server. */
class DefaultChainTests {
  private static final String POLICIES =
      """
      spring.web.resources.static-locations: %s
      policy:
        policies:
          - id: api
            statements:
              - {name: open, action: GET /public/**}
              - {name: members, action: [/orders, /admin/**, /legacy/**, /search], condition: authenticated}
              - {name: own, action: '/users/{id}', condition: request.path.var.id == principal.id}
              - {name: admins-only, effect: deny, action: [/admin/**, /legacy/admin], condition: not hasRole('ADMIN')}
              - {name: office, action: /office, condition: hasIpAddress('192.0.2.0/24')}
              - {name: no-dumps, effect: deny, action: /search, condition: request.query.mode == 'dump'}
              - {name: slow, action: [/limited, 'report:run'], condition: {groupedRateLimiter: {part: request.path, permits: 1, per: 1h}}}
              - name: by-team
                action: 'team:read'
                condition: request.header.team == 'blue' and request.cookie.site == 'north'
        tools:
          policies:
            - id: tools
              rules:
                - {id: ask, match: {toolName: deploy, channelIds: http}, action: require_approval, reason: Changes production}
      """;

  private static TestServer server;

  @BeforeAll
  static void start() {
    String files = Contexts.file("index.html", "the page").replace("index.html", "");
    server = TestServer.start(POLICIES.formatted(files), Endpoints.class, Extras.class);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void forget() {
    server.audit().clear();
    server.bean(Extras.class).denied.clear();
  }

  @Test
  void thePoliciesAloneDecide() {
    assertThat(server.get(null, "/public/hello").body()).isEqualTo("hello");
    assertThat(server.status("customer", "/orders")).isEqualTo(200);
    assertThat(server.status("admin", "/admin/secret")).isEqualTo(200);
    assertThat(server.status("admin", "/unlisted")).isEqualTo(403);
  }

  @Test
  void anAnonymousRefusalGoesThroughTheEntryPoint() {
    HttpResponse<String> api = server.get(null, "/orders");
    HttpResponse<String> browser =
        server.send(server.request(null, "/orders").setHeader("Accept", "text/html"));

    assertThat(api.statusCode()).isEqualTo(401);
    assertThat(api.headers().firstValue("WWW-Authenticate").orElseThrow()).startsWith("Basic");
    assertThat(browser.headers().firstValue("Location").orElseThrow()).contains("/login");
    assertThat(server.get(null, "/login").body()).contains("Please sign in");
  }

  @Test
  void aRefusalNamesNoRuleButItsAuditRecordAndEventDo() {
    HttpResponse<String> response = server.get("customer", "/admin/secret");

    assertThat(response.statusCode()).isEqualTo(403);
    assertThat(response.body()).doesNotContain("admins-only");
    assertThat(server.audit().last().decision().by()).isEqualTo("api/admins-only");
    assertThat(server.bean(Extras.class).denied).containsExactly("customer api/admins-only");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/limited", "/public/action/report:run"})
  void anExhaustedLimiterAnswers429WithRetryAfter(String path) {
    assertThat(server.status(null, path)).isEqualTo(200);
    HttpResponse<String> response = server.get(null, path);

    assertThat(response.statusCode()).isEqualTo(429);
    assertThat(response.headers().firstValueAsLong("Retry-After").orElseThrow())
        .isBetween(3500L, 3600L);
    assertThat(response.body())
        .isEqualTo(
            "{\"title\":\"Too Many Requests\",\"status\":429,\"detail\":\"Too many requests\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/admin",
        "/admin/",
        "/%61dmin/secret",
        "/admin;x=1/secret",
        "/admin/secret;x",
        "/ADMIN/secret",
        "//admin/secret",
        "/public/../admin/secret",
        "/public/%2e%2e/admin/secret",
        "/admin%2Fsecret",
        "/legacy/admin",
        "/legacy/admin/",
        "/legacy/%61dmin",
        "/legacy/x/../admin"
      })
  void noSpellingReachesADeniedHandler(String path) {
    assertThat(server.status("customer", path)).isIn(400, 401, 403);
  }

  @Test
  void aPathVariableIsWhatTheHandlerGets() {
    assertThat(server.get("a b+c", "/users/a%20b+c").body()).isEqualTo("a b+c");
    assertThat(server.status("a%20b", "/users/a%20b")).isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource({"/public/missing, 404", "/public/fail, 500", "/public/async, 200"})
  void errorsAndAsyncEndingsAreNotDecidedAgain(String path, int status) {
    assertThat(server.status(null, path)).isEqualTo(status);
    assertThat(server.audit().lines()).containsExactly("GET " + path + " allow");
  }

  @ParameterizedTest
  @CsvSource({"/index.html, the page", "/WEB-INF/views/home, a template"})
  void aForwardToAViewIsNotDecidedAgain(String view, String body) {
    assertThat(server.get(null, "/public/forward?to=" + view).body()).isEqualTo(body);
    assertThat(server.audit().lines()).containsExactly("GET /public/forward allow");
  }

  @ParameterizedTest
  @CsvSource({
    "forward, /admin/secret",
    "forward, /legacy/admin",
    "dispatch, /admin/secret",
    "include, /admin/secret"
  })
  void aDispatchToAnotherEndpointIsDecided(String how, String target) {
    assertThat(server.get("customer", "/public/" + how + "?to=" + target).body())
        .doesNotContain("classified");
    assertThat(server.audit().lines())
        .containsExactly("GET /public/" + how + " allow", "GET " + target + " deny");
  }

  @Test
  void anAllowedForwardRuns() {
    assertThat(server.get("admin", "/public/forward?to=/admin/secret").body())
        .isEqualTo("classified");
  }

  @Test
  void aDirectErrorRequestAndAnUndecidedForwardAreDecided() {
    assertThat(server.status("customer", "/error")).isEqualTo(403);
    assertThat(server.status("customer", "/app/orders")).isEqualTo(403);
    assertThat(server.audit().lines()).containsExactly("GET /error deny", "GET /index.html deny");
  }

  @Test
  void aPreflightGetsTheCorsAnswerAndRunsNoHandler() {
    HttpResponse<String> response =
        options("/cors", "Origin", "https://shop.example", "Access-Control-Request-Method", "PUT");

    assertThat(response.headers().firstValue("Access-Control-Allow-Origin"))
        .hasValue("https://shop.example");
    assertThat(response.body()).isEmpty();
    assertThat(server.audit().lines()).isEmpty();
  }

  @Test
  void optionsThatWouldRunAHandlerAreDecided() {
    assertThat(options("/cors").statusCode()).isEqualTo(401);
    assertThat(
            options(
                    "/legacy/admin",
                    "Origin",
                    "https://shop.example",
                    "Access-Control-Request-Method",
                    "PUT")
                .statusCode())
        .isEqualTo(401);
  }

  @Test
  void theClientAddressIgnoresForwardingHeaders() {
    assertThat(server.get("customer", "/office", "X-Forwarded-For", "192.0.2.7").statusCode())
        .isEqualTo(403);
  }

  @Test
  void conditionsReadTheQuery() {
    assertThat(server.status("customer", "/search")).isEqualTo(200);
    assertThat(server.status("customer", "/search?mode=%64ump")).isEqualTo(403);
    assertThat(server.status("customer", "/search?mode=a&mode=dump")).isEqualTo(403);
  }

  @Test
  void anActionSeesTheCurrentRequest() {
    assertThat(
            server
                .get(
                    "customer",
                    "/public/action/team:read",
                    "Team",
                    "blue",
                    "Cookie",
                    "a=b; site=north")
                .body())
        .isEqualTo("api/by-team");
    assertThat(server.get("customer", "/public/action/team:read", "Team", "blue").statusCode())
        .isEqualTo(403);
    assertThat(server.status(null, "/public/action/team:read")).isEqualTo(401);
  }

  @Test
  void aHandlerCanReadTheDecision() {
    assertThat(server.get(null, "/public/decision").body()).isEqualTo("open api/open");
  }

  @Test
  void aCallThatNeedsApprovalSaysSoAndNoMore() {
    HttpResponse<String> response = server.get("customer", "/public/tool");

    assertThat(response.headers().firstValue("Content-Type")).hasValue("application/problem+json");
    assertThat(response.body())
        .isEqualTo("{\"title\":\"Forbidden\",\"status\":403,\"detail\":\"Approval required\"}");
  }

  private static HttpResponse<String> options(String path, String... headers) {
    return server.send(
        server.request(null, path, headers).method("OPTIONS", HttpRequest.BodyPublishers.noBody()));
  }

  static class Extras {
    final List<String> denied = new CopyOnWriteArrayList<>();

    @EventListener
    void on(AuthorizationDeniedEvent<? extends HttpServletRequest> event) {
      denied.add(
          event.getAuthentication().get().getName()
              + " "
              + ((PolicyResult) event.getAuthorizationResult()).getDecision().by());
    }

    @Bean
    ServletRegistrationBean<HttpServlet> legacy() {
      return Endpoints.servlet("/legacy/*", "classified");
    }

    @Bean
    ServletRegistrationBean<HttpServlet> templates() {
      return Endpoints.servlet("/WEB-INF/views/*", "a template");
    }

    @Bean
    FilterRegistrationBean<Filter> singlePageApp() {
      FilterRegistrationBean<Filter> registration =
          new FilterRegistrationBean<>((request, response, chain) ->
              request.getRequestDispatcher("/index.html").forward(request, response));
      registration.addUrlPatterns("/app/*");
      registration.setOrder(-200);
      return registration;
    }
  }
}
