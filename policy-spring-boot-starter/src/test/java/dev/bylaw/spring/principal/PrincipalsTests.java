package dev.bylaw.spring.principal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyBuilder;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.PrincipalCustomizer;
import dev.bylaw.spring.PrincipalMapper;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.access.hierarchicalroles.RoleHierarchyImpl;
import org.springframework.security.authentication.RememberMeAuthenticationToken;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.authority.FactorGrantedAuthority;

/** What is known of a caller, with the default mapping and with an application's own. */
class PrincipalsTests {

  private static final Instant PASSED = Instant.parse("2027-01-01T10:00:00Z");
  private static final Roles ROLES =
      new Roles("ROLE_", RoleHierarchyImpl.fromHierarchy("ROLE_ADMIN > ROLE_STAFF"));
  private static final PrincipalMapper DEFAULT =
      new AuthenticationPrincipalMapper(ROLES, "tenantId", null, List.of());
  private static final PolicyPrincipal OWN = PolicyPrincipal.builder("own").roles("OWN").build();

  @ParameterizedTest
  @ValueSource(strings = {"ROLE_", "", "R"})
  void amongAnswersAsEachSingleTestWould(String prefix) {
    List<String> names =
        List.of(
            "",
            "A",
            "R",
            "RA",
            "ROLE_",
            "ROLE_A",
            "ROLE_ROLE_A",
            "ROLE_ADMIN",
            "STAFF",
            "ROLE_STAFF");
    Roles roles = new Roles(prefix, ROLES.hierarchy());
    PrincipalMapper mapper = new AuthenticationPrincipalMapper(roles, "tenantId", null, List.of());
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      String[] held =
          names.stream().filter(it -> !it.isEmpty() && random.nextBoolean()).toArray(String[]::new);
      Set<String> named =
          names.stream().filter(it -> random.nextBoolean()).collect(Collectors.toSet());
      List<PrincipalCustomizer> more =
          i % 2 == 0 ? List.of() : List.of((it, added) -> added.roles("A"));
      PolicyPrincipal caller =
          new Principals(mapper, () -> more, roles, false)
              .of(new TestingAuthenticationToken("u", "", held));

      assertThat(caller.rolesAmong(named))
          .containsExactlyInAnyOrderElementsOf(named.stream().filter(caller::hasRole).toList());
      assertThat(caller.authoritiesAmong(named))
          .containsExactlyInAnyOrderElementsOf(
              named.stream().filter(caller::hasAuthority).toList());
    }
  }

  @Test
  void howTheCallerSignedInIsKnownWhoeverMapsThem() {
    List<GrantedAuthority> ott =
        List.of(FactorGrantedAuthority.withFactor("OTT").issuedAt(PASSED).build());
    for (PrincipalMapper mapper : List.of(DEFAULT, authentication -> OWN)) {
      for (Object user : List.of("alice", OWN)) {
        Principals principals = new Principals(mapper, List::of, ROLES, false);
        PolicyPrincipal signedIn = principals.of(new TestingAuthenticationToken(user, "", ott));

        assertThat(signedIn.fullyAuthenticated()).isTrue();
        assertThat(signedIn.factors()).isEqualTo(Map.of("OTT", PASSED));
        assertThat(signedIn.hasAuthority("FACTOR_OTT")).isTrue();
        assertThat(
                principals
                    .of(new RememberMeAuthenticationToken("key", user, List.of()))
                    .fullyAuthenticated())
            .isFalse();
      }
    }
  }

  @Test
  void anExtensionGetsTheApplicationsOwnPrincipalAlsoIfThatLackedAFactor() {
    PolicyPrincipal caller =
        new Principals(authentication -> OWN, List::of, ROLES, false)
            .of(new TestingAuthenticationToken("u", "", "FACTOR_OTT"));
    List<PolicyPrincipal> seen = new ArrayList<>();
    PolicyEngine engine =
        new PolicyLoader()
            .extension(registry ->
                registry.function(
                    "sees",
                    0,
                    (context, none) -> context.isTrial() || seen.add(context.principal())))
            .add(
                PolicyBuilder.policy("p")
                    .add(PolicyBuilder.allow("a").when("sees() and hasAuthority('FACTOR_OTT')")))
            .load();

    assertThat(engine.decide(caller, new Action("a", null)).permitted()).isTrue();
    assertThat(seen).singleElement().isSameAs(OWN);
  }

  @Test
  void anOwnPrincipalThatLacksNothingIsNotWrapped() {
    Principals principals = new Principals(authentication -> OWN, List::of, ROLES, false);

    assertThat(principals.of(new TestingAuthenticationToken("u", "", "ROLE_X"))).isSameAs(OWN);
  }

  @Test
  void aCustomizerAddsAndTakesNothingAway() {
    PrincipalCustomizer more =
        (authentication, added) ->
            added
                .roles("ADMIN")
                .tenantId("acme")
                .attributes(Map.of("plan", "gold"))
                .fullyAuthenticated(true);
    Authentication remembered =
        new RememberMeAuthenticationToken(
            "key", "alice", AuthorityUtils.createAuthorityList("ROLE_USER"));

    PolicyPrincipal caller =
        new Principals(DEFAULT, () -> List.of(more), ROLES, true).of(remembered);

    assertThat(caller.roles()).containsExactlyInAnyOrder("USER", "ADMIN", "STAFF");
    assertThat(caller.tenantId()).isEqualTo("acme");
    assertThat(caller.attributes()).isEqualTo(Map.of("plan", "gold"));
    assertThat(caller.fullyAuthenticated()).isFalse();
  }

  @Test
  void aRoleIsNeverAFactor() {
    assertThat(new Roles("", null).add(List.of(), List.of("FACTOR_OTT"))).isEmpty();
  }
}
