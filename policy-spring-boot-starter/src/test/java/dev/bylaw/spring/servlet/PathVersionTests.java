package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.autoconfigure.RepositoryAutoConfiguration;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.testing.TestServer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.config.annotation.ApiVersionConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** With the API version in the path, Spring routes many spellings of it to one handler. */
class PathVersionTests {
  private static final List<String> SPELLINGS =
      List.of("v1", "1", "1.0", "v1.0.0", "V1", "v01", "beta1");

  /** Exposed reasons spare refusals the error page, whose path has no version. */
  private static final String POLICIES =
      """
      policy.expose-reasons: true
      policy.policies:
        - id: api
          statements:
            - {action: /api/**, except: /api/v1/excepted}
            - {action: [/api/v1/admin, /api/1.0/decimal, '/api/{v:\\d}/digit'], effect: deny}
            - {action: /api/**, effect: deny, condition: request.path.startsWith('/api/v1/tested')}
            - {action: /api/**, effect: deny, condition: request.path.startsWith('/api/1.0/dotted')}
            - {action: '/api/{v}/variable', effect: deny, condition: "request.path.var.v == '1'"}
            - {action: 'page:print', condition: not request.path.startsWith('/api/1/printed')}
            - {action: 'page:read', condition: not request.path.startsWith('/api/v1/checked')}
            - {action: /api/v1/limited, condition: {groupedRateLimiter: {part: request.path, permits: 2, per: 1h}}}
      """;

  @AutoClose private static TestServer server;

  @BeforeAll
  static void start() {
    server = TestServer.start(POLICIES, Api.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "admin",
        "excepted",
        "decimal",
        "digit",
        "tested",
        "checked",
        "dotted",
        "variable",
        "printed"
      })
  void noSpellingOfAVersionPassesARestriction(String page) {
    for (String version : SPELLINGS) {
      assertThat(server.status("customer", "/api/" + version + "/" + page))
          .as(version)
          .isEqualTo(403);
    }
  }

  @Test
  void whatIsAllowedStaysAllowedAndIsAuditedOnceAsSent() {
    for (String version : SPELLINGS) {
      server.audit().clear();
      assertThat(server.get("customer", "/api/" + version + "/1").body()).isEqualTo("first 1");
      assertThat(server.audit().lines()).containsExactly("GET /api/" + version + "/1 allow");
    }
    assertThat(server.get("customer", "/api/v2/admin").body()).isEqualTo("second admin");
    assertThat(server.status("customer", "/api/v3/admin")).isEqualTo(400);
  }

  @Test
  void allSpellingsShareOneLimiter() {
    assertThat(
            Stream.of("v01", "1", "v001")
                .map(version -> server.status("customer", "/api/" + version + "/limited")))
        .containsExactly(200, 200, 429);
  }

  @Test
  void aHeaderThatOverridesThePathsVersionPassesNoDeny() {
    assertThat(server.get("customer", "/api/v2/orders", "Version", "1").body())
        .isEqualTo("first orders");
    assertThat(server.get("customer", "/api/v2/admin", "Version", "1").statusCode()).isEqualTo(403);
  }

  @Test
  void aDenyOfAllButOneSpellingLeavesThatOneOpen() {
    String yaml =
        """
        policy.expose-reasons: true
        policy.policies:
          - id: api
            statements:
              - {action: /api/v1/**}
              - {action: /api/**, effect: deny, except: /api/v1/open}
        """;
    try (TestServer closed = TestServer.start(yaml, Api.class)) {
      assertThat(closed.status("customer", "/api/v1/open")).isEqualTo(200);
      assertThat(closed.status("customer", "/api/v1/other")).isEqualTo(403);
    }
  }

  @Test
  void noSpellingPassesAStoredDeny() {
    String yaml =
        """
        policy.expose-reasons: true
        policy.repository: {enabled: true, may-grant: []}
        policy.policies:
          - id: api
            statements: [{action: /api/v1/**}]
        """;
    try (TestServer stored = TestServer.start(yaml, Api.class, Database.class)) {
      String policy =
          "{id: own, tenantId: (0), statements: [{action: /api/1.0/admin, effect: deny}]}";
      stored.bean(PolicyRepository.class).save("(0)", "own", policy, PolicyRepository.NEW, "admin");

      assertThat(stored.status("customer", "/api/v1/orders")).isEqualTo(200);
      assertThat(stored.status("customer", "/api/v1/admin")).isEqualTo(403);
    }
  }

  @Test
  void aLinkIsReadInTheSameWay() {
    WebInvocationPrivilegeEvaluator links = server.bean(WebInvocationPrivilegeEvaluator.class);

    assertThat(links.isAllowed("/api/1/admin", null)).isFalse();
    assertThat(links.isAllowed("/api/1/orders", null)).isTrue();
  }

  @Test
  void noSpellingLeavesTheIncludedPathsEvenUnderAServletPath() {
    String yaml =
        """
        server.servlet.context-path: /shop
        spring.mvc.servlet.path: /mvc
        policy.expose-reasons: true
        policy.http.include: /mvc/api/1.0/**
        policy.policies:
          - id: api
            statements: [{action: /mvc/api/1.0/orders}]
        """;
    try (TestServer narrow = TestServer.start(yaml, Api.class)) {
      assertThat(narrow.status("customer", "/shop/mvc/api/1.0/orders")).isEqualTo(200);
      assertThat(narrow.status("customer", "/shop/mvc/api/v1/admin")).isEqualTo(403);
      assertThat(narrow.status("customer", "/shop/mvc/api/v2/admin")).isEqualTo(200);
    }
  }

  @ImportAutoConfiguration(RepositoryAutoConfiguration.class)
  static class Database {
    @Bean
    HikariDataSource database() {
      HikariDataSource database = new HikariDataSource();
      database.setJdbcUrl("jdbc:h2:mem:path-versions");
      return database;
    }
  }

  @RestController
  static class Api implements WebMvcConfigurer {
    private final PolicyGuard guard;

    Api(PolicyGuard guard) {
      this.guard = guard;
    }

    @GetMapping(path = "/api/{version}/checked", version = "1")
    String checked() {
      return guard.check("page:read", null).by();
    }

    @GetMapping(path = "/api/{version}/printed", version = "1")
    @PolicyCheck(action = "page:print", resource = "#result")
    public Callable<List<String>> printed() {
      return () -> List.of("one", "two");
    }

    @Override
    public void configureApiVersioning(ApiVersionConfigurer versions) {
      versions.useRequestHeader("Version").usePathSegment(1);
    }

    @GetMapping(path = "/api/{version}/{page}", version = "1")
    String first(@PathVariable String page) {
      return "first " + page;
    }

    @GetMapping(path = "/api/{version}/{page}", version = "2")
    String second(@PathVariable String page) {
      return "second " + page;
    }
  }
}
