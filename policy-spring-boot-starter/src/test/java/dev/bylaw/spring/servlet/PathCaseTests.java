package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.pattern.PathPatternParser;

/** Routing that ignores letter case, in an application that loads its own engine. */
class PathCaseTests {
  private static final String POLICIES =
      """
      policy.policies:
        - id: api
          statements:
            - action: [/**, 'report:run']
            - {effect: deny, action: /admin/**}
            - {effect: deny, action: 'report:run', condition: request.path.startsWith('/public/')}
      """;

  @AutoClose private static TestServer server;

  @BeforeAll
  static void start() {
    server = TestServer.start(POLICIES, Endpoints.class, OwnEngine.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/admin/secret",
        "/ADMIN/secret",
        "/public/forward?to=/Admin/secret",
        "/PUBLIC/action/report:run"
      })
  void noLetterCasePassesADeny(String path) {
    assertThat(server.status("customer", path)).isEqualTo(403);
    assertThat(server.audit().last().decision().by()).startsWith("api/");
  }

  @Test
  void linksIgnoreCaseToo() {
    WebInvocationPrivilegeEvaluator links = server.bean(WebInvocationPrivilegeEvaluator.class);

    assertThat(server.status("customer", "/ORDERS")).isEqualTo(200);
    assertThat(links.isAllowed("/ORDERS", null)).isTrue();
    assertThat(links.isAllowed("/ADMIN", null)).isFalse();
  }

  static class OwnEngine implements WebMvcConfigurer {
    @Override
    public void configurePathMatch(PathMatchConfigurer paths) {
      PathPatternParser parser = new PathPatternParser();
      parser.setCaseSensitive(false);
      paths.setPatternParser(parser);
    }

    @Bean
    PolicyEngine engine(PolicyLoader loader) {
      return loader.load();
    }
  }
}
