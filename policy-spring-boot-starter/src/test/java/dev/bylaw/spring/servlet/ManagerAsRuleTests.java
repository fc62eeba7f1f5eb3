package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.testing.TestServer;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.security.authorization.AuthorityAuthorizationManager;
import org.springframework.security.authorization.AuthorizationManagers;
import org.springframework.security.authorization.event.AuthorizationDeniedEvent;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** A chain whose own rule is {@code access(policyAuthorizationManager)}. */
class ManagerAsRuleTests {
  private static final String POLICIES =
      """
      policy.policies:
        - id: api
          statements:
            - action: [/public/**, /unlisted]
            - {action: /limited, condition: {rateLimiter: {permits: 2, per: 1h}}}
      """;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachRequestIsChargedAndAuditedOnce(boolean filtersDecide) {
    String yaml = POLICIES + "policy.http.enabled: " + filtersDecide;
    try (TestServer server = TestServer.start(yaml, Endpoints.class, Chain.class)) {
      assertThat(server.status("customer", "/limited")).isEqualTo(200);
      assertThat(server.status("customer", "/limited")).isEqualTo(200);
      HttpResponse<String> third = server.get("customer", "/limited");
      assertThat(third.statusCode()).isEqualTo(429);
      assertThat(third.headers().firstValue("Retry-After")).isPresent();
      assertThat(server.status("customer", "/admin")).isEqualTo(403);
      assertThat(server.status(null, "/admin")).isEqualTo(401);
      assertThat(server.status(null, "/public/async")).isEqualTo(200);
      assertThat(server.status(null, "/public/missing")).isEqualTo(404);
      assertThat(server.status("customer", "/public/forward?to=/admin")).isEqualTo(403);

      assertThat(server.audit().lines())
          .containsExactly(
              "GET /limited allow",
              "GET /limited allow",
              "GET /limited rate_limited",
              "GET /admin deny",
              "GET /admin deny",
              "GET /public/async allow",
              "GET /public/missing allow",
              "GET /public/forward allow",
              "GET /admin deny");
    }
  }

  @Test
  void theChainsOtherRulesAndItsChallengeStillHold() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, Chain.class)) {
      assertThat(server.status("customer", "/admin")).isEqualTo(403);
      assertThat(server.bean(Chain.class).denials).hasValue(1);
      assertThat(server.status("customer", "/unlisted")).isEqualTo(403);
      assertThat(server.status("admin", "/unlisted")).isEqualTo(200);
      assertThat(
              server
                  .send(server.request(null, "/mcp").POST(HttpRequest.BodyPublishers.noBody()))
                  .statusCode())
          .isEqualTo(401);
    }
  }

  @Test
  void aHandlersOwn403ToAnAnonymousCallerIsNoChallenge() {
    try (TestServer server = TestServer.start(POLICIES, Chain.class, Closed.class)) {
      assertThat(server.status(null, "/public/closed")).isEqualTo(403);
    }
  }

  @Test
  void theRefusalOfAnApplicationsOwnManagerIsAudited() {
    try (TestServer server = TestServer.start(POLICIES, Chain.class, OwnManager.class)) {
      assertThat(server.status("customer", "/orders")).isEqualTo(403);
      assertThat(server.audit().lines()).startsWith("GET /orders deny");
    }
  }

  static class Chain {
    final AtomicInteger denials = new AtomicInteger();

    @EventListener(AuthorizationDeniedEvent.class)
    void count() {
      denials.incrementAndGet();
    }

    @Bean
    SecurityFilterChain chain(HttpSecurity http, PolicyAuthorizationManager policies) {
      return http.authorizeHttpRequests(rules ->
              rules
                  .requestMatchers("/unlisted")
                  .access(
                      AuthorizationManagers.allOf(
                          policies, AuthorityAuthorizationManager.hasRole("ADMIN")))
                  .anyRequest()
                  .access(policies))
          .httpBasic(Customizer.withDefaults())
          .build();
    }
  }

  @RestController
  static class Closed {
    @GetMapping("/public/closed")
    void closed() {
      throw new ResponseStatusException(HttpStatus.FORBIDDEN);
    }
  }

  static class OwnManager {
    @Bean
    PolicyAuthorizationManager closed() {
      return (authentication, context) -> new PolicyResult(Decision.denied("Closed"), false);
    }
  }
}
