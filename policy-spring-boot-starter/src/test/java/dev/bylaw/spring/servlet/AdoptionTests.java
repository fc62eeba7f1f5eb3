package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import java.net.http.HttpRequest;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;
import org.springframework.boot.actuate.autoconfigure.beans.BeansEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.jackson.JacksonEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.health.autoconfigure.actuate.endpoint.HealthEndpointAutoConfiguration;
import org.springframework.boot.health.autoconfigure.registry.HealthContributorRegistryAutoConfiguration;
import org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration;
import org.springframework.boot.servlet.autoconfigure.actuate.web.ServletManagementContextAutoConfiguration;
import org.springframework.boot.tomcat.autoconfigure.actuate.web.server.TomcatServletManagementContextAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.config.annotation.web.configurers.AuthorizeHttpRequestsConfigurer;
import org.springframework.security.web.SecurityFilterChain;

/** Where the policies are not enforced, Spring Security behaves as it would without them. */
class AdoptionTests {
  private static final String POLICIES =
      """
      policy.policies:
        - id: api
          statements:
            - action: [/public/**, /orders, /actuator/health]
      """;

  @Test
  void auditModeLogsButNeitherRefusesNorOpens() {
    try (TestServer server = TestServer.start(POLICIES + "policy.mode: audit", Endpoints.class)) {
      assertThat(server.status("customer", "/admin/secret")).isEqualTo(200);
      assertThat(server.audit().lines()).containsExactly("GET /admin/secret deny");
      assertThat(server.audit().last().granted()).isTrue();
      assertThat(server.status("customer", "/public/tool")).isEqualTo(200);
      assertThat(server.status(null, "/public/hello")).isEqualTo(401);
    }
  }

  @Test
  void pathsThatAreNotIncludedKeepBootsDefault() {
    try (TestServer server =
        TestServer.start(POLICIES + "policy.http.include: [/public/**, /admin]", Endpoints.class)) {
      assertThat(server.status(null, "/orders")).isEqualTo(401);
      assertThat(server.status("customer", "/unlisted")).isEqualTo(200);
      assertThat(server.audit().lines()).isEmpty();

      assertThat(server.status(null, "/public/hello")).isEqualTo(200);
      assertThat(server.status(null, "/public/missing")).isEqualTo(404);
      assertThat(server.status(null, "/public/forward?to=/orders")).isEqualTo(401);
      assertThat(server.status("customer", "/admin/")).isEqualTo(403);
      assertThat(server.status("customer", "/%61dmin")).isEqualTo(403);
    }
  }

  @Test
  void withHttpOffOnlyMethodsAreGuarded() {
    try (TestServer server = TestServer.start("policy.http.enabled: false", Endpoints.class)) {
      assertThat(server.status(null, "/public/hello")).isEqualTo(401);
      assertThat(server.status("customer", "/admin/secret")).isEqualTo(200);
      assertThat(server.status("customer", "/public/tool")).isEqualTo(403);
    }
  }

  @Test
  void rulesAddedToBootsChainByACustomizerStillHold() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, OwnRule.class)) {
      assertThat(server.status("admin", "/orders")).isEqualTo(403);
      assertThat(server.status(null, "/public/hello")).isEqualTo(200);
    }
  }

  @Test
  void rulesAddedByATopLevelCustomizerStillHold() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, TopLevelRule.class)) {
      assertThat(server.status("admin", "/orders")).isEqualTo(403);
    }
  }

  @Test
  void aChainFromALibrarysLaterAutoConfigurationIsNotOpened() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, UsesLibrary.class)) {
      assertThat(server.status(null, "/orders")).isEqualTo(403);
    }
  }

  @Test
  void lazyInitializationSkipsNoCheck() {
    String lazy = "spring.main.lazy-initialization: true\n";
    assertThatThrownBy(() -> TestServer.start(lazy).close())
        .hasMessageStartingWith("No statement covers HTTP");
    try (TestServer server = TestServer.start(lazy + POLICIES, Endpoints.class)) {
      assertThat(server.status("customer", "/admin")).isEqualTo(403);
      assertThat(server.status("customer", "/public/tool")).isEqualTo(403);
      assertThat(server.status(null, "/public/hello")).isEqualTo(200);
    }
  }

  @Test
  void theAccessDeniedPageIsShown() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, DeniedPage.class)) {
      assertThat(server.get("customer", "/admin").body()).isEqualTo("hello");
      assertThat(server.audit().lines()).containsExactly("GET /admin deny");
    }
  }

  @Test
  void aSeparateManagementPortIsGuardedEvenWhereItIsIgnored() {
    String settings =
        """
        management.server: {port: 0, address: 127.0.0.1}
        management.endpoints.web.exposure.include: health, beans, info
        """;
    try (TestServer server = TestServer.start(POLICIES + settings, Management.class)) {
      ToIntFunction<String> status =
          path ->
              server
                  .send(HttpRequest.newBuilder(server.uri("local.management.port", path)))
                  .statusCode();

      assertThat(status.applyAsInt("/actuator/health")).isEqualTo(200);
      assertThat(status.applyAsInt("/actuator/info")).isEqualTo(401);
      assertThat(status.applyAsInt("/actuator/beans")).isEqualTo(401);
      assertThat(server.audit().lines())
          .containsExactly(
              "GET /actuator/health allow", "GET /actuator/info deny", "GET /actuator/beans deny");
    }
  }

  @AutoConfiguration(after = PolicyAutoConfiguration.class)
  static class Library {
    @Bean
    @Order(0)
    SecurityFilterChain closed(HttpSecurity http) {
      return http.securityMatcher("/orders")
          .authorizeHttpRequests(rules -> rules.anyRequest().denyAll())
          .build();
    }
  }

  @ImportAutoConfiguration(Library.class)
  static class UsesLibrary {}

  static class OwnRule {
    @Bean
    Customizer<HttpSecurity> closeOrders() {
      return http ->
          http.authorizeHttpRequests(rules -> rules.requestMatchers("/orders").denyAll());
    }
  }

  static class TopLevelRule {
    @Bean
    Customizer<
            AuthorizeHttpRequestsConfigurer<HttpSecurity>
                .AuthorizationManagerRequestMatcherRegistry>
        closeOrders() {
      return rules -> rules.requestMatchers("/orders").denyAll();
    }
  }

  static class DeniedPage {
    @Bean
    Customizer<HttpSecurity> deniedPage() {
      return http -> http.exceptionHandling(errors -> errors.accessDeniedPage("/unlisted"));
    }
  }

  @ImportAutoConfiguration({
    EndpointAutoConfiguration.class,
    WebEndpointAutoConfiguration.class,
    JacksonEndpointAutoConfiguration.class,
    ManagementContextAutoConfiguration.class,
    ServletManagementContextAutoConfiguration.class,
    TomcatServletManagementContextAutoConfiguration.class,
    HealthContributorRegistryAutoConfiguration.class,
    HealthEndpointAutoConfiguration.class,
    BeansEndpointAutoConfiguration.class,
    ManagementWebSecurityAutoConfiguration.class
  })
  static class Management {
    @Bean
    WebSecurityCustomizer ignoreBeans() {
      return web -> web.ignoring().requestMatchers("/actuator/beans");
    }
  }
}
