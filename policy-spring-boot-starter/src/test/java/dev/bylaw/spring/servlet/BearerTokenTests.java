package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.jwk.source.ImmutableSecret;
import dev.bylaw.spring.testing.TestServer;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.function.ToIntFunction;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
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

  private static String token(String tenant, String plan) {
    return token(Map.of("tenantId", tenant, "plan", plan));
  }

  private static String token(Map<String, Object> values) {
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
