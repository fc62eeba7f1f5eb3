package dev.bylaw.spring.principal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.spring.PolicyAttributes;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PrincipalMapper;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchyImpl;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.core.GrantedAuthorityDefaults;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.oauth2.client.authentication.OAuth2AuthenticationToken;
import org.springframework.security.oauth2.core.DefaultOAuth2AuthenticatedPrincipal;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.authentication.BearerTokenAuthentication;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;

class PrincipalMappingTests {
  private static final Map<String, Object> CLAIMS =
      Map.of(
          "sub",
          "customer",
          "tenantId",
          "acme",
          "org",
          7,
          "grants",
          "a, b",
          "policies",
          List.of("root"));

  private final ApplicationContextRunner runner =
      Contexts.with(
          """
          policy.policies:
            - id: api
              statements:
                - {action: 'any:*'}
                - {action: 'staff:*', condition: hasRole('STAFF')}
                - {action: 'prefixed:*', condition: hasRole('ROLE_STAFF')}
                - {action: 'scoped:*', condition: hasAuthority('SCOPE_read')}
                - {action: 'any:shop', effect: deny, condition: hasRole('STAFF')}
            - id: attached
              type: system
              attachTo: {roles: STAFF}
              statements: [{action: 'attached:*'}]
          """);

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aRoleCountsWithOrWithoutItsPrefixButAnAuthorityIsNoRole() {
    assertThat(permitted(runner, "ROLE_STAFF"))
        .containsExactly("staff:x", "prefixed:x", "attached:x");
    assertThat(permitted(runner, "STAFF", "SCOPE_read")).containsExactly("scoped:x", "any:shop");
  }

  @Test
  void thePrefixAndTheHierarchyAreHonouredInDeniesToo() {
    ApplicationContextRunner custom =
        runner
            .withBean(GrantedAuthorityDefaults.class, () -> new GrantedAuthorityDefaults("GROUP_"))
            .withBean(
                RoleHierarchy.class,
                () -> RoleHierarchyImpl.fromHierarchy("GROUP_MANAGER > GROUP_STAFF"));

    assertThat(permitted(custom, "GROUP_MANAGER")).containsExactly("staff:x", "attached:x");
    assertThat(permitted(custom, "ROLE_STAFF")).containsExactly("any:shop");
  }

  @Test
  void aBeanReplacesTheMapping() {
    PrincipalMapper mapper = authentication -> PolicyPrincipal.builder("x").roles("STAFF").build();

    assertThat(permitted(runner.withBean(PrincipalMapper.class, () -> mapper))).contains("staff:x");
  }

  static Stream<Authentication> withClaims() {
    OidcIdToken idToken = new OidcIdToken("token", null, null, CLAIMS);
    OAuth2AccessToken opaque =
        new OAuth2AccessToken(OAuth2AccessToken.TokenType.BEARER, "token", null, null);
    PolicyAttributes user = () -> CLAIMS;
    return Stream.of(
        token(CLAIMS),
        new OAuth2AuthenticationToken(new DefaultOidcUser(List.of(), idToken), List.of(), "client"),
        new BearerTokenAuthentication(
            new DefaultOAuth2AuthenticatedPrincipal(CLAIMS, List.of()), opaque, List.of()),
        new TestingAuthenticationToken(idToken, "", List.of()),
        new TestingAuthenticationToken(user, "", List.of()));
  }

  @ParameterizedTest
  @MethodSource("withClaims")
  void claimsAreAttributesAndNoneGrantsPoliciesUnlessNamed(Authentication authentication) {
    runner.run(context -> {
      PolicyPrincipal principal = context.getBean(PrincipalMapper.class).map(authentication);
      assertThat(principal.tenantId()).isEqualTo("acme");
      assertThat(principal.attributes().get("org")).isEqualTo(7);
      assertThat(principal.policies()).isEmpty();
    });
  }

  @ParameterizedTest
  @CsvSource({"grants, a b", "policies, root"})
  void theClaimsCanBeNamed(String claim, String policies) {
    runner
        .withPropertyValues(
            "policy.principal.tenant-claim=org", "policy.principal.policies-claim=" + claim)
        .run(context -> {
          PolicyPrincipal principal = context.getBean(PrincipalMapper.class).map(token(CLAIMS));
          assertThat(principal).hasToString("customer of 7 with roles []");
          assertThat(principal.policies()).containsExactlyInAnyOrder(policies.split(" "));
        });
  }

  @Test
  void aCallerWithoutOneNameAndOneTenantIsDenied() {
    runner.run(context -> {
      Callers callers = context.getBean(Callers.class);
      Request request = Request.builder("GET", "/").build();
      assertThat(
              callers
                  .ofRequest(token(Map.of("sub", "a", "tenantId", List.of("acme"))), request)
                  .principal()
                  .tenantId())
          .isEqualTo("acme");
      assertThat(callers.ofRequest(token(Map.of("tenantId", "acme")), request).unknownBecause())
          .endsWith("has no name");

      SecurityContextHolder.getContext()
          .setAuthentication(token(Map.of("sub", "a", "tenantId", List.of("acme", "globex"))));
      assertThatThrownBy(() -> context.getBean(PolicyGuard.class).check("any:x", null))
          .isInstanceOf(PolicyDeniedException.class);
      assertThat(context.getBean(AuditTrail.class).last().decision().reason())
          .endsWith("the claim 'tenantId' does not name one tenant");
    });
  }

  private static Authentication token(Map<String, Object> claims) {
    return new JwtAuthenticationToken(
        new Jwt("token", null, null, Map.of("alg", "none"), claims), List.of());
  }

  private static List<String> permitted(ApplicationContextRunner runner, String... authorities) {
    List<String> permitted = new ArrayList<>();
    Contexts.signIn("user", authorities);
    runner.run(context ->
        permitted.addAll(
            context
                .getBean(PolicyGuard.class)
                .permitted(null, "staff:x", "prefixed:x", "scoped:x", "attached:x", "any:shop")));
    return permitted;
  }
}
