package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.testing.TestServer;
import java.net.CookieManager;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.authorization.EnableMultiFactorAuthentication;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;

/** A caller whose sign-in is too weak or too old is asked for a better one. */
class StepUpTests {

  private static final String POLICIES =
      """
      spring.ai.mcp: {server.enabled: false, client.enabled: false}
      policy.policies:
        - id: app
          statements:
            - action: [/public/**, /search, /limited, /unlisted]
            - {action: [/orders, pay], condition: hasAuthority('FACTOR_OTT')}
            - {action: /office, condition: "now() - principal.factors.OTT < duration('5m')"}
            - {action: /admin, condition: hasRole('ADMIN') and hasAuthority('FACTOR_OTT')}
            - {action: /limited, effect: deny, condition: not hasAuthority('FACTOR_OTT'), status: 404}
            - {action: /search, effect: deny, condition: not fullyAuthenticated, message: Sign in first}
            - {action: /unlisted, effect: deny, message: Closed}
            - action: [/users/*, sign]
              condition: principal.attributes.acr == 'gold' and now() - principal.attributes.auth_time < duration('5m')
            - {action: transfer, condition: principal.attributes.amr.contains('mfa')}
      """;

  @Test
  void aBrowserIsSentToTheFactorAndBack() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, TwoSteps.class)) {
      Browser browser = new Browser(server);
      browser.post("/login", "username=customer&password=password");

      assertThat(browser.get("/admin")).isEqualTo("403");
      assertThat(browser.get("/limited")).isEqualTo("404");
      assertThat(browser.get("/public/action/pay"))
          .isEqualTo("302 /login?factor.type=ott&factor.reason=missing");
      assertThat(browser.get("/office"))
          .isEqualTo("302 /login?factor.type=ott&factor.reason=missing");

      browser.post("/ott/generate", "username=customer");
      assertThat(browser.post("/login/ott", "token=" + server.bean(TwoSteps.class).token))
          .startsWith("302 /office");
      assertThat(List.of("/office", "/orders", "/public/action/pay", "/limited"))
          .allMatch(path -> browser.get(path).equals("200"));

      server.bean(TwoSteps.class).ahead = Duration.ofMinutes(6);
      assertThat(browser.get("/office"))
          .isEqualTo("302 /login?factor.type=ott&factor.reason=expired");
      assertThat(browser.get("/orders")).isEqualTo("200");
    }
  }

  @Test
  void aFactorsPageThatNeedsTheFactorIsNoEndlessRedirect() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, Circle.class)) {
      Browser browser = new Browser(server);
      browser.post("/login", "username=customer&password=password");

      assertThat(browser.get("/orders?factor.type=ott")).isEqualTo("403");
      assertThat(Stream.generate(() -> browser.get("/orders")).limit(6))
          .startsWith("302 /orders")
          .endsWith("403");
    }
  }

  @Test
  void aRememberedUserIsSentToSignInWhereThatHelps() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, TwoSteps.class)) {
      Browser browser = new Browser(server);
      browser.post("/login", "username=customer&password=password&remember-me=on");
      browser.forget("JSESSIONID");

      assertThat(browser.get("/unlisted")).isEqualTo("403");
      assertThat(browser.get("/search")).isEqualTo("302 /login");
      browser.post("/login", "username=customer&password=password");
      assertThat(browser.get("/search")).isEqualTo("200");
    }
  }

  @Test
  void aBearerTokenGetsTheChallengeOfRfc9470() {
    try (TestServer server =
        TestServer.start(POLICIES, Endpoints.class, BearerTokenTests.Tokens.class)) {
      BiFunction<String, Map<String, Object>, String> get =
          (path, claims) -> {
            HttpResponse<String> response =
                server.get(null, path, "Authorization", "Bearer " + BearerTokenTests.token(claims));
            return response.statusCode()
                + " "
                + response.headers().firstValue("WWW-Authenticate").orElse("");
          };
      long now = Instant.now().getEpochSecond();
      String challenge = "401 Bearer error=\"insufficient_user_authentication\"";

      for (String path : List.of("/users/7", "/public/action/sign")) {
        assertThat(get.apply(path, Map.of()))
            .startsWith(challenge)
            .endsWith("acr_values=\"gold\", max_age=\"300\"");
        assertThat(get.apply(path, Map.of("acr", "gold", "auth_time", now - 600)))
            .endsWith("acr_values=\"gold\", max_age=\"300\"");
        assertThat(get.apply(path, Map.of("acr", "tin", "auth_time", now)))
            .endsWith("acr_values=\"gold\"");
        assertThat(get.apply(path, Map.of("acr", "gold", "auth_time", now))).startsWith("200");
      }
      assertThat(get.apply("/public/action/transfer", Map.of("amr", List.of("pwd"))))
          .startsWith(challenge);
      assertThat(get.apply("/admin", Map.of())).startsWith("403");
      assertThat(get.apply("/limited", Map.of())).isEqualTo("404 ");
    }
  }

  /** Keeps cookies, and tells each answer as its status and the place that it leads to. */
  private static final class Browser {

    private final CookieManager cookies = new CookieManager();
    private final HttpClient client = HttpClient.newBuilder().cookieHandler(cookies).build();
    private final TestServer server;

    Browser(TestServer server) {
      this.server = server;
    }

    String get(String path) {
      return send(server.request(null, path));
    }

    String post(String path, String form) {
      return send(
          server
              .request(null, path, "Content-Type", "application/x-www-form-urlencoded")
              .POST(HttpRequest.BodyPublishers.ofString(form)));
    }

    void forget(String cookie) {
      cookies.getCookieStore().getCookies().stream()
          .filter(it -> it.getName().equals(cookie))
          .forEach(it -> it.setMaxAge(0));
    }

    private String send(HttpRequest.Builder request) {
      HttpResponse<String> response =
          client
              .sendAsync(
                  request.setHeader("Accept", "text/html").build(),
                  HttpResponse.BodyHandlers.ofString())
              .join();
      return response.statusCode()
          + response
              .headers()
              .firstValue("Location")
              .orElse("")
              .replaceFirst("^(http://[^/]*)?/", " /");
    }
  }

  @EnableMultiFactorAuthentication(authorities = {})
  static class TwoSteps {

    private volatile String token;
    private volatile Duration ahead = Duration.ZERO;

    @Bean
    SecurityFilterChain chain(HttpSecurity http) {
      return http.csrf(AbstractHttpConfigurer::disable)
          .formLogin(Customizer.withDefaults())
          .rememberMe(Customizer.withDefaults())
          .oneTimeTokenLogin(ott ->
              ott.tokenGenerationSuccessHandler(
                  (request, response, made) -> token = made.getTokenValue()))
          .build();
    }

    @Bean
    Clock clock() {
      InstantSource source = () -> Instant.now().plus(ahead);
      return source.withZone(ZoneOffset.UTC);
    }
  }

  static class Circle {

    @Bean
    SecurityFilterChain chain(HttpSecurity http) {
      return http.csrf(AbstractHttpConfigurer::disable)
          .formLogin(Customizer.withDefaults())
          .exceptionHandling(it ->
              it.defaultDeniedHandlerForMissingAuthority(
                  (request, response, failure) -> response.sendRedirect("/orders"), "FACTOR_OTT"))
          .build();
    }
  }
}
