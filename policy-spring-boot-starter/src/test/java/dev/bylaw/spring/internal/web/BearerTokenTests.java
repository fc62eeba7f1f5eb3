package dev.bylaw.spring.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.jwk.source.ImmutableSecret;
import dev.bylaw.spring.testing.TestServer;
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

  private static String token(String tenant, String plan) {
    JwtClaimsSet claims =
        JwtClaimsSet.builder()
            .subject("customer")
            .claim("tenantId", tenant)
            .claim("plan", plan)
            .build();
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
