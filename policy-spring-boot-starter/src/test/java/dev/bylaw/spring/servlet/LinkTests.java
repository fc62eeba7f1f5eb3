package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.testing.TestServer;
import jakarta.servlet.http.HttpServlet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.ModelAndView;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.extras.springsecurity6.dialect.SpringSecurityDialect;
import org.thymeleaf.spring6.SpringTemplateEngine;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;
import org.thymeleaf.templateresolver.StringTemplateResolver;
import org.thymeleaf.templateresource.ITemplateResource;
import org.thymeleaf.templateresource.StringTemplateResource;

/** {@code sec:authorize-url} and its evaluator answer as the request would. */
class LinkTests {
  private static final String POLICIES =
      """
      server.servlet.context-path: /shop
      policy.policies:
        - id: api
          statements:
            - action: [/public/**, /search]
            - {action: [GET /orders, /unlisted, /legacy/**], condition: authenticated}
            - {action: /admin/**, condition: hasRole('ADMIN')}
            - {action: /office, condition: hasIpAddress('127.0.0.0/8') and request.cookie.site == 'north'}
            - {action: /search, effect: deny, condition: request.query.mode == 'dump'}
            - {action: /limited, condition: {rateLimiter: {permits: 1, per: 1h}}}
      """;

  private static final List<String> LINKS =
      List.of(
          "/public/hello",
          "/orders",
          "/admin/secret",
          "/%61dmin",
          "/office",
          "/search?mode=list",
          "/search?mode=%64ump",
          "/unlisted",
          "/unlisted?page=2",
          "/legacy/report",
          "/limited");

  @ParameterizedTest
  @ValueSource(classes = {BootsChain.class, OwnChain.class, ManagerAsRule.class})
  void aPageShowsTheLinksThatWorkAndTakesNoPermit(Class<?> chain) {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class, Pages.class, chain)) {
      for (String user : Arrays.asList(null, "customer", "admin")) {
        server.audit().clear();
        String menu = server.get(user, "/shop/public/menu", "Cookie", "site=north").body();
        assertThat(server.audit().lines()).containsExactly("GET /public/menu allow");

        assertThat(menu.lines().filter(line -> !line.isEmpty()))
            .as("the menu of " + user)
            .contains("/public/hello", "/office")
            .containsExactlyElementsOf(
                LINKS.stream()
                    .filter(link ->
                        server.get(user, "/shop" + link, "Cookie", "site=north").statusCode()
                            == 200)
                    .toList());
        assertThat(menu.contains("/limited")).as("the one permit is left").isEqualTo(user == null);
      }
    }
  }

  @Test
  void theEvaluatorWorksOutsideARequest() {
    try (TestServer server = TestServer.start(POLICIES, Endpoints.class)) {
      WebInvocationPrivilegeEvaluator links = server.bean(WebInvocationPrivilegeEvaluator.class);
      Authentication customer = new TestingAuthenticationToken("customer", "", "ROLE_CUSTOMER");

      assertThat(links.isAllowed("/orders#top", customer)).isTrue();
      assertThat(links.isAllowed("/shop", "/orders", "DELETE", customer)).isFalse();
      assertThat(links.isAllowed("/admin", customer)).isFalse();
      assertThat(links.isAllowed("/office", customer)).isFalse();
      assertThat(links.isAllowed("/search?mode=%zz", customer)).isFalse();
      assertThat(links.isAllowed("/public/hello", null)).isTrue();
      assertThat(links.isAllowed("/orders", null)).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"policy.mode: audit", "policy.http.include: /orders"})
  void whereThePoliciesAreNotEnforcedBootsRuleAnswers(String setting) {
    try (TestServer server = TestServer.start(POLICIES + setting, Endpoints.class)) {
      WebInvocationPrivilegeEvaluator links = server.bean(WebInvocationPrivilegeEvaluator.class);

      assertThat(links.isAllowed("/admin", new TestingAuthenticationToken("a", "", "b"))).isTrue();
      assertThat(links.isAllowed("/public/hello", null)).isFalse();
    }
  }

  @RestController
  static class Pages {
    @GetMapping("/public/menu")
    ModelAndView menu() {
      return new ModelAndView("menu");
    }

    @Bean
    ThymeleafViewResolver templates() {
      String menu =
          LINKS.stream()
              .map(link -> "<th:block sec:authorize-url='%s'>%s</th:block>".formatted(link, link))
              .collect(Collectors.joining("\n"));
      return template(menu);
    }

    @Bean
    ServletRegistrationBean<HttpServlet> legacy() {
      return Endpoints.servlet("/legacy/*", "legacy");
    }
  }

  /** Resolves the view {@code menu} to a template with this text. */
  static ThymeleafViewResolver template(String menu) {
    SpringTemplateEngine engine = new SpringTemplateEngine();
    engine.addDialect(new SpringSecurityDialect());
    engine.setTemplateResolver(
        new StringTemplateResolver() {
          @Override
          protected ITemplateResource computeTemplateResource(
              IEngineConfiguration configuration,
              String owner,
              String name,
              Map<String, Object> attributes) {
            return new StringTemplateResource(menu);
          }
        });
    ThymeleafViewResolver resolver = new ThymeleafViewResolver();
    resolver.setTemplateEngine(engine);
    resolver.setViewNames(new String[] {"menu"});
    resolver.setContentType("application/json");
    resolver.setOrder(0);
    return resolver;
  }

  static class BootsChain {}

  static class OwnChain {
    @Bean
    SecurityFilterChain chain(HttpSecurity http) {
      return http.authorizeHttpRequests(
              rules -> rules.requestMatchers("/unlisted").hasRole("ADMIN").anyRequest().permitAll())
          .httpBasic(Customizer.withDefaults())
          .build();
    }

    @Bean
    WebSecurityCustomizer ignoreLegacy() {
      return web -> web.ignoring().requestMatchers("/legacy/**");
    }
  }

  static class ManagerAsRule {
    @Bean
    SecurityFilterChain chain(HttpSecurity http, PolicyAuthorizationManager policies) {
      return http.authorizeHttpRequests(rules -> rules.anyRequest().access(policies))
          .httpBasic(Customizer.withDefaults())
          .build();
    }
  }
}
