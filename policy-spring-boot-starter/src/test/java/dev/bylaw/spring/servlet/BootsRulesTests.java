package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.testing.TestServer;
import jakarta.servlet.Filter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.authorization.EnableMultiFactorAuthentication;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.config.annotation.web.configurers.AuthorizeHttpRequestsConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.FactorGrantedAuthority;
import org.springframework.security.web.access.intercept.AuthorizationFilter;

/** The policies replace Boot's "sign in" rule, and nothing else that Spring Security asks for. */
class BootsRulesTests {
  private static final String POLICIES =
      """
      policy.policies:
        - id: api
          statements:
            - action: [/public/**, /unlisted]
            - {action: [/orders, /export], condition: authenticated}
      """;

  @Test
  void aSecondFactorIsStillRequired() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, TwoFactors.class)) {
      assertThat(server.status("customer", "/orders")).isEqualTo(403);
      assertThat(server.status("customer", "/public/hello")).isEqualTo(403);
      assertThat(server.status("verified", "/orders")).isEqualTo(200);
      assertThat(server.status("verified", "/admin")).isEqualTo(403);
      assertThat(server.status(null, "/public/hello")).isEqualTo(200);
      assertThat(server.status(null, "/orders")).isEqualTo(401);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {UsesLibrary.class, TopLevelRule.class})
  void rulesThatAreAddedLateStillHold(Class<?> rules) {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, rules)) {
      assertThat(server.status("customer", "/unlisted")).isEqualTo(403);
      assertThat(server.status(null, "/unlisted")).isEqualTo(401);
      assertThat(server.status("admin", "/unlisted")).isEqualTo(200);
      assertThat(server.status(null, "/public/hello")).isEqualTo(200);
    }
  }

  @Test
  void aFilterThatReliesOnTheChainsRulesIsBehindThePolicies() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, ExportFilter.class)) {
      assertThat(server.status(null, "/export")).isEqualTo(401);
      assertThat(server.get("customer", "/export").body()).isEqualTo("exported");
    }
  }

  @Test
  void aChainThatIsNoBeanIsNotOpened() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, HiddenChain.class)) {
      assertThat(server.status(null, "/unlisted")).isEqualTo(403);
    }
  }

  @EnableMultiFactorAuthentication(
      authorities = {
        FactorGrantedAuthority.PASSWORD_AUTHORITY,
        FactorGrantedAuthority.OTT_AUTHORITY
      })
  static class TwoFactors {
    /** Takes any password, and gives the user {@code verified} a second factor. */
    @Bean
    AuthenticationProvider factors() {
      return new AuthenticationProvider() {
        @Override
        public Authentication authenticate(Authentication attempt) {
          return UsernamePasswordAuthenticationToken.authenticated(
              attempt.getName(),
              null,
              Stream.of(
                      FactorGrantedAuthority.PASSWORD_AUTHORITY,
                      FactorGrantedAuthority.OTT_AUTHORITY)
                  .limit(attempt.getName().equals("verified") ? 2 : 1)
                  .map(FactorGrantedAuthority::fromAuthority)
                  .toList());
        }

        @Override
        public boolean supports(Class<?> type) {
          return type == UsernamePasswordAuthenticationToken.class;
        }
      };
    }
  }

  @AutoConfiguration(after = PolicyAutoConfiguration.class)
  static class Library {
    @Bean
    Customizer<HttpSecurity> adminsOnly() {
      return http ->
          http.authorizeHttpRequests(rules -> rules.requestMatchers("/unlisted").hasRole("ADMIN"));
    }
  }

  @ImportAutoConfiguration(Library.class)
  static class UsesLibrary {}

  static class TopLevelRule {
    @Bean
    Customizer<
            AuthorizeHttpRequestsConfigurer<HttpSecurity>
                .AuthorizationManagerRequestMatcherRegistry>
        adminsOnly() {
      return rules -> rules.requestMatchers("/unlisted").hasRole("ADMIN");
    }
  }

  static class ExportFilter {
    @Bean
    Customizer<HttpSecurity> export() {
      Filter filter = (request, response, chain) -> response.getWriter().write("exported");
      return http -> http.addFilterAfter(filter, AuthorizationFilter.class);
    }
  }

  static class HiddenChain {
    @Bean
    WebSecurityCustomizer closed(HttpSecurity http) {
      http.securityMatcher("/unlisted")
          .authorizeHttpRequests(rules -> rules.anyRequest().denyAll());
      return web -> web.addSecurityFilterChainBuilder(http);
    }

    /** Boot's own chain takes any request, so none could follow it. */
    @Bean
    Customizer<HttpSecurity> leaveRoom() {
      return http -> http.securityMatcher("/public/**");
    }
  }
}
