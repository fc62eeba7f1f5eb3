package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.testing.TestServer;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.FirewalledRequest;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.pattern.PathPatternParser;

/** An application with its own chains, lax firewall, context path and case-blind routing. */
class OwnChainTests {
  private static TestServer server;

  @BeforeAll
  static void start() {
    server =
        TestServer.start(
            """
            server.servlet.context-path: /shop
            server.forward-headers-strategy: native
            spring.mvc.servlet.path: /mvc
            policy:
              expose-reasons: true
              policies:
                - id: api
                  statements:
                    - {name: open, action: [/mvc/**, /ignored/open, /unmatched/open, /strict/open]}
                    - {name: admins-only, effect: deny, action: /mvc/admin/**, condition: not hasRole('ADMIN')}
                    - {name: office, effect: deny, action: /mvc/office, condition: not hasIpAddress('192.0.2.0/24')}
                    - {name: no-dumps, effect: deny, action: /mvc/search, condition: request.query.mode == 'dump'}
                    - {name: slow, action: /ignored/limited, condition: {rateLimiter: {permits: 1, per: 1h}}}
            """,
            Endpoints.class,
            Chains.class);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void bothMustAllow() {
    assertThat(server.status("admin", "/shop/mvc/admin/secret")).isEqualTo(200);
    assertThat(server.status("customer", "/shop/mvc/admin/secret")).isEqualTo(403);
    assertThat(server.status("admin", "/shop/mvc/unlisted")).isEqualTo(403);
    assertThat(server.status(null, "/shop/mvc/orders")).isEqualTo(401);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ignored", "unmatched", "strict"})
  void requestsOutsideTheRulesOfAnyChainAreStillDecidedOnce(String servlet) {
    server.audit().clear();

    assertThat(server.get(null, "/shop/" + servlet + "/open").body()).isEqualTo(servlet);
    assertThat(server.status(null, "/shop/" + servlet + "/closed")).isEqualTo(401);
    assertThat(server.audit().lines())
        .containsExactly("GET /" + servlet + "/open allow", "GET /" + servlet + "/closed deny");
  }

  @Test
  void anIgnoredRequestCanBeRateLimited() {
    assertThat(server.status(null, "/shop/ignored/limited")).isEqualTo(200);
    assertThat(server.status(null, "/shop/ignored/limited")).isEqualTo(429);
  }

  @Test
  void aForwardToAnIgnoredPathIsDecided() {
    assertThat(server.status("customer", "/shop/mvc/public/forward?to=/ignored/closed"))
        .isEqualTo(403);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/shop/mvc/ADMIN/Secret",
        "/shop/mvc/admin;x=1/secret",
        "/shop/mvc;x/admin/secret",
        "/shop;x/mvc/admin/secret",
        "/%73hop/mvc/admin/secret",
        "/shop/%6dvc/admin/secret",
        "/shop/mvc/%61dmin/secret",
        "/shop//mvc/admin/secret",
        "//shop/mvc/admin/secret",
        "/shop/mvc/admin/",
        "/shop/mvc/./admin/secret",
        "/shop/x/../mvc/admin/secret",
        "/x/../shop/mvc/admin/secret",
        "/shop/mvc/x/..;/admin/secret"
      })
  void noSpellingReachesADeniedHandlerEvenWithoutTheFirewall(String path) {
    HttpResponse<String> response = server.get("customer", path);

    assertThat(response.statusCode()).isGreaterThanOrEqualTo(400);
    assertThat(response.body()).doesNotContain("classified");
  }

  @Test
  void allowsIgnoreCaseWhenRoutingDoes() {
    assertThat(server.get("admin", "/shop/mvc/ADMIN/Secret").body()).isEqualTo("classified");
  }

  @Test
  void aFormFieldCannotSlipPastADenyOnTheQuery() {
    HttpRequest.Builder form =
        server.request(
            "customer", "/shop/mvc/search", "Content-Type", "application/x-www-form-urlencoded");

    assertThat(
            server.send(form.POST(HttpRequest.BodyPublishers.ofString("mode=dump"))).statusCode())
        .isEqualTo(403);
    assertThat(
            server.send(form.POST(HttpRequest.BodyPublishers.ofString("mode=list"))).statusCode())
        .isEqualTo(200);
  }

  @Test
  void proxiesAreTrustedAsBootIsTold() {
    assertThat(
            server.get("customer", "/shop/mvc/office", "X-Forwarded-For", "192.0.2.7").statusCode())
        .isEqualTo(200);
    assertThat(server.status("customer", "/shop/mvc/office")).isEqualTo(403);
  }

  @Test
  void reasonsAreExposedOnRequest() {
    assertThat(server.get("customer", "/shop/mvc/admin/secret").body())
        .contains("(api/admins-only)");
  }

  /** Takes a guard, as a configurer with an interceptor would: that must not make a cycle. */
  static class Chains implements WebMvcConfigurer {
    Chains(PolicyGuard unusedGuard) {}

    @Override
    public void configurePathMatch(PathMatchConfigurer paths) {
      PathPatternParser parser = new PathPatternParser();
      parser.setCaseSensitive(false);
      paths.setPatternParser(parser);
    }

    @Bean
    SecurityFilterChain main(HttpSecurity http) {
      return http.securityMatcher(request -> request.getServletPath().equals("/mvc"))
          .authorizeHttpRequests(rules ->
              rules
                  .requestMatchers("/unlisted")
                  .denyAll()
                  .requestMatchers("/orders")
                  .authenticated()
                  .anyRequest()
                  .permitAll())
          .csrf(AbstractHttpConfigurer::disable)
          .httpBasic(Customizer.withDefaults())
          .build();
    }

    @Bean
    SecurityFilterChain withoutAnonymous(HttpSecurity http) {
      return http.securityMatcher(request -> request.getServletPath().equals("/strict"))
          .anonymous(AbstractHttpConfigurer::disable)
          .httpBasic(Customizer.withDefaults())
          .build();
    }

    @Bean
    WebSecurityCustomizer lax() {
      return web ->
          web.httpFirewall(new LaxFirewall())
              .ignoring()
              .requestMatchers(request -> request.getServletPath().equals("/ignored"));
    }

    @Bean
    ServletRegistrationBean<HttpServlet> ignored() {
      return Endpoints.servlet("/ignored/*", "ignored");
    }

    @Bean
    ServletRegistrationBean<HttpServlet> unmatched() {
      return Endpoints.servlet("/unmatched/*", "unmatched");
    }

    @Bean
    ServletRegistrationBean<HttpServlet> strict() {
      return Endpoints.servlet("/strict/*", "strict");
    }
  }

  private static final class LaxFirewall implements HttpFirewall {
    @Override
    public FirewalledRequest getFirewalledRequest(HttpServletRequest request) {
      return new FirewalledRequest(request) {
        @Override
        public void reset() {}
      };
    }

    @Override
    public HttpServletResponse getFirewalledResponse(HttpServletResponse response) {
      return response;
    }
  }
}
