package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.ReactivePolicyAuthorizationManager;
import jakarta.servlet.http.HttpServletRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.ReactiveJwtDecoder;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Mono;

/** The guarantees about chains, adoption, tokens and routing, on both stacks. */
@ParameterizedClass
@EnumSource(Stack.class)
@ExtendWith({LoopWatch.class, OutputCaptureExtension.class})
class SetupTests {

  private static final String POLICIES =
      """
      policy.policies:
        - id: shop
          statements:
            - action: GET /hello
            - {action: /admin/**, condition: hasRole('ADMIN')}
            - {action: GET /limited, condition: {rateLimiter: {permitsPerSecond: 0.001}}}
      """;

  @Parameter Stack stack;

  @Test
  void withAChainOfItsOwnBothMustAllow() {
    try (Server server = Server.start(stack, POLICIES, Shop.class, OwnChain.class)) {
      assertThat(server.status(null, "/hello")).as("the chain refuses").isEqualTo(401);
      assertThat(server.status("customer", "/hello")).isEqualTo(200);
      assertThat(server.status("customer", "/admin/users")).as("permitAll").isEqualTo(403);
      assertThat(server.status("admin", "/admin/users")).isEqualTo(200);
      assertThat(server.status("admin", "/admin")).as("unmatched, so anonymous").isEqualTo(401);
      server.audit().take();

      assertThat(server.status(null, "/limited")).as("the manager as a rule").isEqualTo(200);
      assertThat(server.status(null, "/limited")).isEqualTo(429);
      assertThat(server.audit().take())
          .containsExactly("GET /limited allow", "GET /limited rate_limited");
    }
  }

  @Test
  void theStartFailsIfNoStatementCoversHttp() {
    assertThatThrownBy(() ->
            Server.start(
                stack,
                "policy.policies: [{id: p, statements: [{action: 'a:b'}]}]\nlogging.level.root: 'off'"))
        .hasMessageContaining("No statement covers HTTP requests");
  }

  @Test
  void auditModeRefusesNothingAndDoesNotOpenBootsChain() {
    try (Server server = Server.start(stack, POLICIES + "policy.mode: audit", Shop.class)) {
      assertThat(server.status(null, "/hello")).isEqualTo(401);
      assertThat(server.status("customer", "/admin")).isEqualTo(200);
      assertThat(server.audit().take()).containsExactly("GET /admin deny");
    }
  }

  @Test
  void outsideTheIncludedPathsSpringSecurityIsAsItWas() {
    String yaml = POLICIES + "policy.http.include: [/admin/**, /hello]";
    try (Server server = Server.start(stack, yaml, Shop.class, Rewriting.class)) {
      assertThat(server.status(null, "/hello")).isEqualTo(200);
      assertThat(server.status(null, "/office")).isEqualTo(401);
      assertThat(server.status("customer", "/office")).isEqualTo(200);
      assertThat(server.status("customer", "/%61dmin")).isEqualTo(403);

      assertThat(server.status(null, "/hello", "X-Go", "/office"))
          .as("sent on, outside")
          .isEqualTo(401);
      assertThat(server.status("customer", "/hello", "X-Go", "/admin"))
          .as("sent on")
          .isEqualTo(403);
      assertThat(server.status("admin", "/hello", "X-Go", "/admin")).isEqualTo(200);
    }
  }

  @Test
  void aTokensClaimsAreReadAndAWeakOneIsChallenged() {
    String yaml =
        """
        policy.policies:
          - id: api
            statements:
              - action: GET /hello
              - {action: GET /gold, condition: "tenantId == 'acme' and principal.attributes.acr == 'gold'"}
        """;
    try (Server server = Server.start(stack, yaml, Shop.class, Tokens.class)) {
      assertThat(server.status(null, "/hello")).isEqualTo(200);
      assertThat(server.status(null, "/gold", "Authorization", "Bearer acme.gold")).isEqualTo(200);
      assertThat(server.status(null, "/gold", "Authorization", "Bearer other.gold")).isEqualTo(403);
      HttpResponse<String> weak = server.get(null, "/gold", "Authorization", "Bearer acme.tin");
      assertThat(weak.statusCode()).isEqualTo(401);
      assertThat(weak.headers().firstValue("WWW-Authenticate").orElseThrow())
          .contains("insufficient_user_authentication", "acr_values=\"gold\"");
    }
  }

  @Test
  void aDenyHoldsInEverySpellingOfAnApiVersionUnderAContextPath() {
    String yaml =
        """
        server.servlet.context-path: /shop
        spring.webflux.base-path: /shop
        spring.mvc.apiversion: {use.path-segment: 1, required: false}
        spring.webflux.apiversion: {use.path-segment: 1, required: false}
        policy.policies:
          - id: api
            statements:
              - action: /api/**
              - {action: /api/v1/admin, effect: deny}
        """;
    try (Server server = Server.start(stack, yaml, Versioned.class)) {
      assertThat(server.status("ann", "/shop/api/1.0/open")).isEqualTo(200);
      for (String version : List.of("v1", "1", "1.0", "x01")) {
        assertThat(server.status("ann", "/shop/api/" + version + "/admin"))
            .as(version)
            .isEqualTo(403);
      }
    }
  }

  @Test
  void aDenyThatMissesByTheContextPathFailsTheStart() {
    String yaml =
        """
        logging.level.root: "off"
        server.servlet.context-path: /shop
        spring.webflux.base-path: /shop
        policy.policies: [{id: p, statements: [{action: /**}, {action: /shop/admin/**, effect: deny}]}]
        """;
    assertThatThrownBy(() -> Server.start(stack, yaml, Shop.class))
        .hasMessageContaining("'/shop/admin/**' misses the endpoints at '/admin/**'");
  }

  @Test
  void aManagementPortIsGuardedAndCountsTheDecisions() {
    String yaml =
        """
        management: {server: {port: 0, address: 127.0.0.1}, endpoints.web.exposure.include: "metrics,policies"}
        policy.policies: [{id: p, statements: [{action: GET /hello}, {action: /actuator/**, condition: hasRole('ADMIN')}]}]
        """;
    try (Server server = Server.start(stack, yaml, Shop.class)) {
      String actuator = server.address("local.management.port") + "/actuator";
      assertThat(server.status("customer", actuator + "/policies")).isEqualTo(403);
      assertThat(server.get("admin", actuator + "/policies").body()).contains("/hello");
      assertThat(
              server.get("admin", actuator + "/metrics/policy.decisions?tag=outcome:deny").body())
          .contains("{\"statistic\":\"COUNT\",\"value\":1.0}");
    }
  }

  @Test
  void theReportKnowsTheEndpoints(CapturedOutput output) {
    String yaml =
        "policy.policies: [{id: p, statements: [{action: GET /hello}, {action: GET /helo}]}]";
    Server.start(stack, yaml, Shop.class).close();
    assertThat(output).contains("GET /docs/{owner}", "/helo");
  }

  static class OwnChain {

    private static final String[] MATCHED = {"/hello", "/admin/users", "/limited", "/error"};

    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    SecurityFilterChain servlet(HttpSecurity http, PolicyAuthorizationManager policies) {
      return http.securityMatcher(MATCHED)
          .authorizeHttpRequests(rules ->
              rules
                  .requestMatchers("/hello")
                  .authenticated()
                  .requestMatchers("/limited")
                  .access(policies)
                  .anyRequest()
                  .permitAll())
          .httpBasic(Customizer.withDefaults())
          .build();
    }

    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    SecurityWebFilterChain reactive(
        ServerHttpSecurity http, ReactivePolicyAuthorizationManager policies) {
      return http.securityMatcher(ServerWebExchangeMatchers.pathMatchers(MATCHED))
          .authorizeExchange(rules ->
              rules
                  .pathMatchers("/hello")
                  .authenticated()
                  .pathMatchers("/limited")
                  .access(policies)
                  .anyExchange()
                  .permitAll())
          .httpBasic(Customizer.withDefaults())
          .build();
    }
  }

  /** Sends a request on to another endpoint, behind Spring Security. */
  static class Rewriting {

    @Bean
    jakarta.servlet.Filter forward() {
      return (request, response, chain) -> {
        String target = ((HttpServletRequest) request).getHeader("X-Go");
        if (target != null
            && request.getDispatcherType() == jakarta.servlet.DispatcherType.REQUEST) {
          request.getRequestDispatcher(target).forward(request, response);
        } else {
          chain.doFilter(request, response);
        }
      };
    }

    @Bean
    WebFilter rewrite() {
      return (exchange, chain) -> {
        String target = exchange.getRequest().getHeaders().getFirst("X-Go");
        return chain.filter(
            target == null ? exchange : exchange.mutate().request(it -> it.path(target)).build());
      };
    }
  }

  /** A token is its tenant and its {@code acr}. */
  static class Tokens {

    private static Jwt decode(String token) {
      String[] claims = token.split("\\.", -1);
      return Jwt.withTokenValue(token)
          .header("alg", "none")
          .subject("ann")
          .claim("tenantId", claims[0])
          .claim("acr", claims[1])
          .build();
    }

    @Bean
    JwtDecoder decoder() {
      return Tokens::decode;
    }

    @Bean
    ReactiveJwtDecoder reactiveDecoder() {
      return token -> Mono.just(decode(token));
    }
  }

  @RestController
  static class Versioned {

    @GetMapping(
        path = {"/api/{version}/admin", "/api/{version}/open"},
        version = "1")
    String page() {
      return "page";
    }
  }
}
