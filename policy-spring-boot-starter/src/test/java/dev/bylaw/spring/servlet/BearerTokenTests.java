package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.jwk.source.ImmutableSecret;
import dev.bylaw.spring.testing.TestServer;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchyImpl;
import org.springframework.security.oauth2.jose.jws.MacAlgorithm;
import org.springframework.security.oauth2.jwt.JwsHeader;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtEncoder;

/** Boot's own resource server set-up, with signed tokens. */
class BearerTokenTests {
  private static final SecretKeySpec KEY = new SecretKeySpec(new byte[32], "HmacSHA256");

  @Test
  void claimsAndTheTenantReachThePolicies() {
    String yaml =
        """
        spring.ai.mcp: {server.enabled: false, client.enabled: false}
        policy.policies:
          - id: everyone
            statements: [{action: /public/**}]
          - id: acme
            tenantId: acme
            statements: [{action: /orders, condition: principal.attributes.plan == 'gold'}]
        """;
    try (TestServer server = TestServer.start(yaml, Endpoints.class, Tokens.class)) {
      ToIntFunction<String> orders =
          token -> server.get(null, "/orders", "Authorization", "Bearer " + token).statusCode();

      assertThat(server.status(null, "/public/hello")).isEqualTo(200);
      assertThat(server.get(null, "/orders").headers().firstValue("WWW-Authenticate").orElseThrow())
          .startsWith("Bearer");
      assertThat(orders.applyAsInt(token("acme", "gold"))).isEqualTo(200);
      assertThat(orders.applyAsInt(token("acme", "free"))).isEqualTo(403);
      assertThat(orders.applyAsInt(token("globex", "gold"))).isEqualTo(403);
      assertThat(orders.applyAsInt("not.a.token")).isEqualTo(401);
    }
  }

  @Test
  void aPostWithoutATokenGetsTheChallengeThatSignInStartsFrom() {
    String yaml =
        """
        spring.ai.mcp: {server.enabled: false, client.enabled: false}
        policy.policies:
          - id: api
            statements: [{action: /mcp, condition: authenticated}]
        """;
    try (TestServer server = TestServer.start(yaml, Tokens.class)) {
      HttpResponse<String> response =
          server.send(
              server
                  .request(null, "/mcp", "Accept", "text/event-stream")
                  .POST(HttpRequest.BodyPublishers.ofString("{}")));

      assertThat(response.statusCode()).isEqualTo(401);
      assertThat(response.headers().firstValue("WWW-Authenticate").orElseThrow())
          .startsWith("Bearer")
          .contains("resource_metadata=");
      assertThat(server.status(null, "/.well-known/oauth-protected-resource")).isEqualTo(200);
    }
  }

  @Test
  void aNestedTenantMeetsItsDenies() {
    String yaml =
        """
        spring.ai.mcp: {server.enabled: false, client.enabled: false}
        policy.principal.tenant-claim: org.id
        policy.policies:
          - id: everyone
            statements: [{action: /orders, condition: authenticated}]
          - id: acme
            tenantId: acme
            statements: [{action: /orders, effect: deny}]
        """;
    try (TestServer server = TestServer.start(yaml, Endpoints.class, Tokens.class)) {
      ToIntFunction<Object> orders =
          org ->
              server
                  .get(null, "/orders", "Authorization", "Bearer " + token(Map.of("org", org)))
                  .statusCode();

      assertThat(orders.applyAsInt(Map.of("id", "globex"))).isEqualTo(200);
      assertThat(orders.applyAsInt(Map.of("id", "acme"))).isEqualTo(403);
      assertThat(orders.applyAsInt("acme")).isEqualTo(403);
    }
  }

  @Test
  void nestedRolesCountBesideScopesAndThroughTheHierarchy() {
    String yaml =
        """
        spring.ai.mcp: {server.enabled: false, client.enabled: false}
        policy.principal:
          roles-claims: [realm_access.roles, resource_access.my.shop.roles]
          require-tenant: true
        policy.policies:
          - id: api
            statements:
              - action: /public/**
              - {action: /orders, condition: hasRole('STAFF') and hasAuthority('SCOPE_read')}
              - {action: /orders, effect: deny, condition: hasRole('BANNED')}
        """;
    try (TestServer server =
        TestServer.start(yaml, Endpoints.class, Tokens.class, Hierarchy.class)) {
      ToIntFunction<Map<String, Object>> orders =
          roles -> {
            Map<String, Object> claims = new HashMap<>(Map.of("scope", "read", "tenantId", "acme"));
            claims.putAll(roles);
            return server
                .get(null, "/orders", "Authorization", "Bearer " + token(claims))
                .statusCode();
          };
      Map<String, Object> admin = Map.of("roles", List.of("ADMIN"));
      Map<String, Object> banned = Map.of("my.shop", Map.of("roles", List.of("BANNED")));

      assertThat(orders.applyAsInt(Map.of("realm_access", admin))).isEqualTo(200);
      assertThat(orders.applyAsInt(Map.of("resource_access", Map.of("my.shop", admin))))
          .isEqualTo(200);
      assertThat(
              orders.applyAsInt(
                  Map.of("realm_access", admin, "resource_access", Map.of("account", admin))))
          .isEqualTo(200);
      assertThat(orders.applyAsInt(Map.of("resource_access", Map.of("other", admin))))
          .isEqualTo(403);
      assertThat(orders.applyAsInt(Map.of("realm_access", admin, "resource_access", banned)))
          .isEqualTo(403);
      assertThat(orders.applyAsInt(Map.of("realm_access", Map.of("roles", "NOT ADMIN"))))
          .isEqualTo(403);

      assertThat(
              server
                  .get(null, "/public/hello", "Authorization", "Bearer " + token(Map.of()))
                  .statusCode())
          .isEqualTo(403);
      assertThat(server.audit().last().decision().reason()).contains("require-tenant");
      assertThat(server.status(null, "/public/hello")).isEqualTo(200);
    }
  }

  static class Hierarchy {

    @Bean
    RoleHierarchy hierarchy() {
      return RoleHierarchyImpl.fromHierarchy("ROLE_ADMIN > ROLE_STAFF");
    }
  }

  private static String token(String tenant, String plan) {
    return token(Map.of("tenantId", tenant, "plan", plan));
  }

  static String token(Map<String, Object> values) {
    JwtClaimsSet claims =
        JwtClaimsSet.builder().subject("customer").claims(all -> all.putAll(values)).build();
    return new NimbusJwtEncoder(new ImmutableSecret<>(KEY))
        .encode(JwtEncoderParameters.from(JwsHeader.with(MacAlgorithm.HS256).build(), claims))
        .getTokenValue();
  }

  /** Names no auto-configuration, since Boot 4.0 and 4.2 call the one for tokens differently. */
  @EnableAutoConfiguration
  static class Tokens {
    @Bean
    JwtDecoder decoder() {
      return NimbusJwtDecoder.withSecretKey(KEY).build();
    }
  }
}
