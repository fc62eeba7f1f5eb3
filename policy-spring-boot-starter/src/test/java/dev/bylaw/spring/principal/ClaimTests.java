package dev.bylaw.spring.principal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.PolicyPrincipal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;
import tools.jackson.databind.json.JsonMapper;

/** Claims as identity providers send them. */
class ClaimTests {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          org.id                     | {"org": {"id": "acme"}}                       | acme
          a.b.c                      | {"a": {"b": {"c": 7}}}                        | 7
          org.id                     | {"org.id": "acme"}                            | acme
          org.id                     | {"org.id": "acme", "org": {"id": ["acme"]}}   | acme
          https://example.com/org    | {"https://example.com/org": "acme"}           | acme
          https://example.com/org.id | {"https://example.com/org": {"id": "acme"}}   | acme
          orgs.id                    | {"orgs": [{"id": "acme"}]}                    | acme
          organization               | {"organization": {"acme": {"id": "42"}}}      | acme
          organization               | {"organization": {"acme": {}}}                | acme
          organization               | {"organization": [{"acme": {}}, "acme"]}      | acme
          organization.id            | {"organization": {"acme": {"id": "42"}}}      | 42
          org.id                     | {"other": {"id": "acme"}}                     | (0)
          metadata.tenant            | {"metadata": {"theme": "dark"}}               | (0)
          """)
  void theTenantIsFoundWhereverItsNameLeads(String claim, String claims, String tenant) {
    assertThat(map(claim, null, claims).tenantId()).isEqualTo(tenant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          org.id          | {"org.id": "acme", "org": {"id": "globex"}}       | is there more than once, with different values
          org.id          | {"org": "acme"}                                   | leads through a value that is not an object
          org             | {"org": {"id": "acme"}}                           | holds something other than names
          org             | {"org": ""}                                       | does not name one tenant
          org.id          | {"org": {"id": []}}                               | does not name one tenant
          orgs.id         | {"orgs": [{"id": "acme"}, {"id": "globex"}]}      | does not name one tenant
          orgs.id         | {"orgs": [{"id": "acme"}, {"name": "globex"}]}    | does not have one value in each item
          organization    | {"organization": {"acme": {}, "globex": {}}}      | does not name one tenant
          organization    | {"organization": {}}                              | does not name one tenant
          organization.id | {"organization": {"acme": {}}}                    | does not have one value in each item
          """)
  void anUnclearTenantIsNeverTakenForNone(String claim, String claims, String why) {
    assertThatThrownBy(() -> map(claim, null, claims))
        .hasMessage("the claim '" + claim + "' " + why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          realm_access.roles | {"realm_access": {"roles": ["a", "b"]}}
          app.policies       | {"app": {"policies": "a, b"}}
          groups.id          | {"groups": [{"id": "a"}, {"id": "b"}]}
          policies           | {"policies": {"a": {}, "b": {}}}
          """)
  void policiesAreFoundInTheSameWay(String claim, String claims) {
    assertThat(map("tenantId", claim, claims).policies()).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void unclearPoliciesAreNeverTakenForNone() {
    assertThatThrownBy(() -> map("tenantId", "grants", "{\"grants\": {\"ids\": [\"a\"]}}"))
        .hasMessage("the claim 'grants' holds something other than names");
  }

  private static PolicyPrincipal map(String tenantClaim, String policiesClaim, String json) {
    Map<String, Object> claims = JsonMapper.shared().readerForMapOf(Object.class).readValue(json);
    Jwt jwt = new Jwt("token", null, null, Map.of("alg", "none"), claims);
    return new AuthenticationPrincipalMapper(
            new Roles("ROLE_", null), tenantClaim, policiesClaim, List.of())
        .map(new JwtAuthenticationToken(jwt, List.of(), "customer"));
  }
}
