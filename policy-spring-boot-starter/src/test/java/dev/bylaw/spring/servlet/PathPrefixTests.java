package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.testing.Contexts;
import dev.bylaw.spring.testing.TestServer;
import dev.bylaw.spring.version.PolicyReloader;
import jakarta.servlet.http.HttpServlet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.pattern.PathPatternParser;

/** A pattern that restricts must begin where the policies' paths begin. */
class PathPrefixTests {
  private static final String PATHS =
      """
      server.servlet: {context-path: /shop, register-default-servlet: true}
      spring.mvc.servlet.path: /api
      """;

  @AutoClose private static TestServer server;

  @BeforeAll
  static void start() {
    server = TestServer.start(PATHS + policy("{action: /**}"), Endpoints.class, Legacy.class);
  }

  @Test
  void theMigrationExampleFailsTheStartWithoutTheServletPath() {
    String yaml =
        PATHS
            + """
            policy.policies:
              - id: site
                statements:
                  - {action: /admin/**, condition: hasRole('ADMIN')}
                  - {action: /**, except: /admin/**, condition: authenticated}
            """;
    assertThatThrownBy(() -> TestServer.start(yaml, Endpoints.class).close())
        .isInstanceOf(PolicySetupException.class)
        .hasMessageContaining(
            "application.yml:7:9: '/admin/**' misses the endpoints at '/api/admin/**'.");
  }

  @Test
  void soDoesAnIncludeWithoutIt() {
    String yaml = PATHS + policy("{action: /**}") + "policy.http.include: /admin/**";
    assertThatThrownBy(() -> TestServer.start(yaml, Endpoints.class).close())
        .hasMessageStartingWith(
            "policy.http.include: '/admin/**' misses the endpoints at '/api/admin/**'.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {effect: deny, action: GET /admin/secret}                         | /api/admin/secret
          {effect: deny, action: '/{section}/secret'}                       | /api/{section}/secret
          {effect: deny, action: /shop/api/admin/**}                        | /api/admin/**
          {effect: deny, action: /shop/admin/**}                            | /api/admin/**
          {action: /limited, condition: {rateLimiter: {permits: 1, per: 1h}}} | /api/limited
          """)
  void noLaterVersionMayMissEither(String statement, String meant) {
    assertThatThrownBy(() -> check(statement))
        .hasMessageContaining("misses the endpoints at '" + meant + "'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{effect: deny, action: /api/admin/**}",
        "{effect: deny, action: /**}",
        "{effect: deny, action: /*/admin/**}",
        "{effect: deny, action: [/admin/**, /api/admin/**]}",
        "{effect: deny, action: /orders}",
        "{effect: deny, action: /nowhere/**}",
        "{action: /admin/**}"
      })
  void aPatternThatOpensNothingByMissingIsAccepted(String statement) {
    assertThatCode(() -> check(statement)).doesNotThrowAnyException();
  }

  @Test
  void aRegexMissesOnAServerThatIgnoresCaseToo() {
    String yaml = PATHS + policy("{action: /**}, {effect: deny, action: '/{area:Admin|root}/**'}");
    assertThatThrownBy(() -> TestServer.start(yaml, Endpoints.class, AnyCase.class).close())
        .hasMessageContaining("misses the endpoints at '/api/{area:Admin|root}/**'");
  }

  @Test
  void aReloadThatMissesIsRefused() throws IOException {
    String file = Contexts.file("site.yml", "{id: site, statements: [{action: /api/orders}]}");
    String yaml = PATHS + "policy: {locations: '%s', reload: {enabled: true}}".formatted(file);
    try (TestServer live = TestServer.start(yaml, Endpoints.class, Reloading.class)) {
      Files.writeString(
          Path.of(file.substring("file:".length())),
          "{id: site, statements: [{action: /**, except: /admin/**}]}");

      await()
          .atMost(Duration.ofSeconds(30))
          .until(() -> live.bean(PolicyReloader.class).status().toString().contains("misses"));
      assertThat(live.status("customer", "/shop/api/admin")).isEqualTo(403);
    }
  }

  private static void check(String statement) {
    PolicyEngine candidate =
        new PolicyLoader()
            .locations(
                List.of(Contexts.file("site.yml", "{id: site, statements: [" + statement + "]}")),
                new PathMatchingResourcePatternResolver())
            .load();
    server.bean(PathPrefixes.class).check(candidate);
  }

  private static String policy(String statement) {
    return "policy.policies: [{id: site, statements: [" + statement + "]}]\n";
  }

  static class AnyCase implements WebMvcConfigurer {
    @Override
    public void configurePathMatch(PathMatchConfigurer paths) {
      PathPatternParser parser = new PathPatternParser();
      parser.setCaseSensitive(false);
      paths.setPatternParser(parser);
    }
  }

  static class Legacy {
    @Bean
    ServletRegistrationBean<HttpServlet> legacy() {
      return Endpoints.servlet("/orders/*", "legacy");
    }
  }

  @ImportAutoConfiguration(ReloadAutoConfiguration.class)
  static class Reloading {}
}
