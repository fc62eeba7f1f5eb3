package dev.bylaw.spring.console;

import static dev.bylaw.spring.console.ConsoleApplication.CONSOLE;
import static dev.bylaw.spring.console.ConsoleApplication.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.console.ConsoleApplication.Order;
import dev.bylaw.spring.testing.TestServer;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.cors.CorsConfiguration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The console over HTTP. Tests that leave decisions behind each use a tenant of their own. */
class ConsoleTests {
  private static final String[] FROM_PAGE = {"X-Requested-With", "XMLHttpRequest"};

  @AutoClose
  private static final TestServer server =
      TestServer.start(ConsoleApplication.YAML, ConsoleApplication.class, CarelessChain.class);

  /** An application that has switched off CSRF protection, and lets every origin in. */
  static class CarelessChain {
    @Bean
    SecurityFilterChain chain(HttpSecurity http) {
      CorsConfiguration anything = new CorsConfiguration().applyPermitDefaultValues();
      anything.setAllowedOrigins(null);
      anything.addAllowedOriginPattern("*");
      anything.setAllowCredentials(true);
      return http.httpBasic(Customizer.withDefaults())
          .cors(cors -> cors.configurationSource(request -> anything))
          .csrf(csrf -> csrf.disable())
          .build();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', text/html",
    "/main.js, text/javascript",
    "/console.css, text/css",
    "/api/session, application/json"
  })
  void everyPartNeedsConsoleReadAndHasAStrictPolicy(String path, String type) {
    HttpResponse<String> response = server.get("approver", CONSOLE + path, FROM_PAGE);

    assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith(type);
    assertThat(response.headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(server.get("support", CONSOLE + path, FROM_PAGE).statusCode()).isEqualTo(403);
    assertThat(server.get(null, CONSOLE + path, FROM_PAGE).statusCode()).isEqualTo(401);
  }

  @Test
  void aTrailingSlashLeadsToThePage() {
    assertThat(server.get("manager", CONSOLE + "/").headers().firstValue("Location"))
        .hasValue("../console");
  }

  @Test
  void eachViewHasAnActionOfItsOwn() {
    assertThat(texts(get("approver", "session").path("actions"))).containsExactly("approval:read");
    assertThat(server.get("approver", CONSOLE + "/api/decisions", FROM_PAGE).statusCode())
        .isEqualTo(403);
    assertThat(server.get("approver", CONSOLE + "/api/access", FROM_PAGE).statusCode())
        .isEqualTo(403);
    assertThat(post("approver", "try", "call", "{}", FROM_PAGE).statusCode()).isEqualTo(403);
  }

  @Test
  void neitherAuditModeNorAnAllowForEverybodyOpensItToStrangers() {
    String yaml =
        """
        policy:
          mode: audit
          console.enabled: true
          policies:
            - id: careless
              statements: {action: 'console:*', condition: not hasRole('CUSTOMER')}
        """;
    try (TestServer audited =
        TestServer.start(yaml, ConsoleApplication.class, CarelessChain.class)) {
      assertThat(audited.status("customer", "/policy/console")).isEqualTo(403);
      assertThat(audited.status(null, "/policy/console")).isEqualTo(401);
      assertThat(audited.get("manager", "/policy/console/api/session", FROM_PAGE).body())
          .contains("\"auditOnly\":true");
    }
  }

  @Test
  void itIsOffByDefault() {
    String yaml = ConsoleApplication.YAML.replace("console.enabled: true", "");
    try (TestServer plain = TestServer.start(yaml, ConsoleApplication.class)) {
      assertThat(plain.status("manager", CONSOLE)).isEqualTo(404);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Sec-Fetch-Site=same-origin",
        "X-Requested-With=XMLHttpRequest=Sec-Fetch-Site=cross-site",
        "X-Requested-With=XMLHttpRequest=Sec-Fetch-Site=same-site",
        "X-Requested-With=XMLHttpRequest=Origin=https://other.example"
      })
  void anotherSiteCanNeitherAnswerNorRead(String headers) {
    call(server, "support.forged", shop -> shop.exec("git push"));
    String id = get("manager.forged", "approvals").at("/requests/0/id").asString();
    String[] sent = headers.split("=", -1);

    assertThat(
            post("manager.forged", "approvals/" + id + "/approve", "comment", "", sent)
                .statusCode())
        .isEqualTo(403);
    assertThat(server.get("manager.forged", CONSOLE + "/api/decisions", sent).statusCode())
        .isEqualTo(403);
    assertThat(get("manager.forged", "approvals").path("requests")).hasSize(1);
  }

  @Test
  void anApprovalIsAnsweredOnceAndOnlyWithinItsTenant() {
    long account = 9_007_199_254_740_993L;
    assertThat(call(server, "support.inbox", shop -> shop.pay(account, "k"))).isFalse();
    JsonNode request = get("approver.inbox", "approvals").at("/requests/0");
    String approve = "approvals/" + request.path("id").asString() + "/approve";

    assertThat(request.at("/values/0/text").asString()).isEqualTo("9007199254740993");
    assertThat(get("manager.other", "approvals").path("requests")).isEmpty();
    assertThat(post("manager.other", approve, "comment", "", FROM_PAGE).statusCode())
        .isEqualTo(404);
    assertThat(post("approver.inbox", approve, "comment", "Fine", FROM_PAGE).statusCode())
        .isEqualTo(200);
    assertThat(post("approver.inbox", approve, "comment", "", FROM_PAGE).statusCode())
        .isEqualTo(409);
    assertThat(call(server, "support.inbox", shop -> shop.pay(account, "k"))).isTrue();
    assertThat(get("approver.inbox", "approvals?status=used").at("/requests/0/comment").asString())
        .isEqualTo("Fine");
  }

  @Test
  void aRefusalKeepsItsStepsAndAnAllowItsStatement() {
    call(server, "support.why", shop -> shop.refund(new Order(20)));
    call(server, "support.why", shop -> shop.refund(new Order(500)));

    JsonNode decisions = get("manager.why", "decisions");

    assertThat(decisions.findValuesAsString("outcome")).containsExactly("deny", "allow");
    assertThat(decisions.at("/0/steps").findValuesAsString("detail"))
        .containsExactly("the condition is false: hasRole('SUPPORT') and resource.total <= 100");
    assertThat(decisions.at("/1/by").asString()).isEqualTo("shop/small-refunds");
    assertThat(decisions.at("/1/source/action").asString()).isEqualTo("order:refund");
    assertThat(decisions.at("/1/position").asString()).startsWith("application.yml:");
    assertThat(decisions.findValuesAsString("version"))
        .hasSize(2)
        .containsOnly(get("manager.why", "session").path("version").asString());
    assertThat(get("manager.stranger", "decisions")).isEmpty();
  }

  @Test
  void secretsAreMaskedInCallsAndInSteps() {
    call(server, "support.masked", shop -> shop.exec("mysql --password=correct-horse shop"));
    call(server, "support.masked", shop -> shop.pay(1, "battery-staple"));

    JsonNode decisions = get("manager.masked", "decisions");

    assertThat(decisions.toString()).doesNotContain("correct-horse", "battery-staple");
    assertThat(decisions.at("/1/steps").findValuesAsString("rule"))
        .containsExactly("staff", "no-mysql");
    assertThat(decisions.at("/1/steps/1/detail").asString()).contains("mysql --password=***");
  }

  @Test
  void aHugeCallIsKeptSmall() {
    call(server, "support.huge", shop -> shop.exec("echo " + "a ".repeat(100_000)));

    assertThat(get("manager.huge", "decisions").toString())
        .contains("echo a a")
        .hasSizeLessThan(2_000);
  }

  @Test
  void tryingTakesNoPermitAndLeavesNoRecord() {
    String export = "{'request': 'GET /export', 'principal': {'id': 'customer'}}";

    assertThat(attempt("manager.quota", export).path("outcome").asString()).isEqualTo("allow");
    assertThat(get("manager.quota", "decisions")).isEmpty();
    assertThat(server.status("customer.quota", "/shop/export")).isEqualTo(200);
    assertThat(attempt("manager.quota", export).path("outcome").asString())
        .isEqualTo("rate_limited");
  }

  @Test
  void aCallIsTriedInTheViewersTenant() {
    String audit =
        "{'request': 'GET /orders/7', 'principal': {'id': 'a', 'roles': 'ACME_AUDITOR'}}";

    assertThat(attempt("manager.acme", audit).path("by").asString()).isEqualTo("acme-audits/0");
    assertThat(attempt("manager.other", audit).toString())
        .contains("deny")
        .doesNotContain("acme-audits", "house-rules");
  }

  @Test
  void tryingAnAnonymousCallShowsNothingOfTheDefaultTenant() {
    String anonymous = "{'request': 'GET /orders/7'}";

    assertThat(attempt("manager", anonymous).path("by").asString()).isEqualTo("house-rules/0");
    assertThat(attempt("manager.acme", anonymous).toString())
        .contains("deny")
        .doesNotContain("house-rules", "HOUSEKEEPER");
  }

  @Test
  void aTriedToolCallNamesTheViolationThatDecided() {
    JsonNode decision =
        attempt(
            "manager",
            "{'tool': {'toolName': 'exec', 'command': 'ls', 'agentId': 'night'}, 'principal': {'id': 'm', 'roles': 'MANAGER'}}");

    assertThat(decision.path("steps").findValuesAsString("rule")).containsExactly("staff", "night");
    assertThat(decision.at("/steps/0/matched").asBoolean()).isTrue();
    assertThat(decision.at("/source/condition").asString()).isEqualTo("agentId == 'night'");
  }

  @Test
  void aTriedToolGetsTheRiskOfItsAnnotation() {
    JsonNode decision =
        attempt("manager", "{'tool': {'toolName': 'pay'}, 'principal': {'id': 'm'}}");

    assertThat(decision.at("/tool/riskLevel").asString()).isEqualTo("high");
  }

  @Test
  void aCallThatCannotBeTriedSaysWhy() {
    Map.of(
            "{'action': 'a', 'principal': {'id': 'a', 'tenantId': 'acme'}}",
            "only within your own tenant",
            "{'action': 'a', 'time': '2027-01-01T00:00:00Z'}",
            "has no key 'time'",
            "{'action': ",
            "not valid JSON",
            "",
            "Send one call",
            "[" + "1,".repeat(40_000) + "1]",
            "at most 65536 characters")
        .forEach((call, cause) ->
            assertThat(attempt("manager.other", call).path("detail").asString()).contains(cause));
  }

  @Test
  void theTableFollowsTheHierarchyAndThePathsThatStatementsSingleOut() {
    JsonNode table = get("manager.other", "access?roles=CUSTOMER,MANAGER");

    assertThat(row(table, "endpoints", "/products")).containsOnly("always");
    assertThat(row(table, "endpoints", "/orders/{id}"))
        .containsExactly("sometimes", "sometimes", "sometimes", "always");
    assertThat(row(table, "actions", "order:refund"))
        .containsExactly("never", "never", "never", "sometimes");
    assertThat(row(table, "tools", "pay")).containsExactly("never", "never", "never", "sometimes");
    assertThat(row(get("manager.other", "access?agent=night&channel=mcp"), "tools", "pay"))
        .containsOnly("never");
  }

  @Test
  void theTableHasNoRoleOfAnotherTenant() {
    assertThat(texts(get("manager.acme", "access").path("roles")))
        .containsExactly("ACME_AUDITOR", "APPROVER", "MANAGER", "SUPPORT");
    assertThat(texts(get("manager.other", "access").path("roles")))
        .containsExactly("APPROVER", "MANAGER", "SUPPORT");
  }

  private static List<String> row(JsonNode table, String group, String name) {
    return table
        .path(group)
        .valueStream()
        .filter(row -> row.path("name").asString().equals(name))
        .map(row -> texts(row.path("reach")))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }

  private static JsonNode attempt(String user, String call) {
    return JsonMapper.shared()
        .readTree(post(user, "try", "call", call.replace('\'', '"'), FROM_PAGE).body());
  }

  private static JsonNode get(String user, String path) {
    HttpResponse<String> response = server.get(user, CONSOLE + "/api/" + path, FROM_PAGE);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonMapper.shared().readTree(response.body());
  }

  private static HttpResponse<String> post(
      String user, String path, String field, String value, String... headers) {
    return server.send(
        server
            .request(user, CONSOLE + "/api/" + path, headers)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    field + "=" + URLEncoder.encode(value, UTF_8))));
  }
}
