package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.testing.TestServer;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.json.JsonMapper;

/** What a refused caller is told: a deny's message, or that there is no such thing. */
class NotFoundTests {

  private static final String POLICIES =
      """
      policy.policies:
        - id: docs
          statements:
            - action: /**
            - {action: /internal/**, effect: deny, status: 404}
            - {action: /gone, effect: deny, status: 404, message: Moved away}
            - {action: /closed, effect: deny, message: "<b>Geschlossen</b>\\r\\nX-Evil: ä"}
            - {action: 'doc:*', condition: resource.owner == principal.id}
            - {action: 'doc:*', effect: deny, condition: resource.id == 2, status: 404}
            - {action: 'doc:*', effect: deny, condition: resource.id == 3, message: The document is archived}
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "spring.mvc.problemdetails.enabled: true",
        "policy.expose-reasons: true",
        "spring.web.error: {include-message: always, include-exception: true}"
      })
  void whatIsHiddenIsAnsweredAsWhatIsMissing(String setting) {
    try (TestServer server = TestServer.start(POLICIES + setting, Docs.class)) {
      for (String user : Arrays.asList(null, "customer", "admin")) {
        assertAlike(server, user, "/internal/a", "/external/a");
        assertAlike(server, user, "/docs/2", "/docs/9");
        assertAlike(server, user, "/later/2", "/later/9");
        assertAlike(server, user, "/expression/2", "/expression/9");
      }
      // Nothing allows these to a stranger, who must not hear that one of them is archived either.
      for (String user : Arrays.asList(null, "admin")) {
        assertAlike(server, user, "/hidden/1", "/hidden/9");
        assertAlike(server, user, "/hidden/3", "/hidden/9");
        assertAlike(server, user, "/guarded/1", "/guarded/9");
      }
      assertThat(server.audit().last().decision().status()).isNull();
      assertThat(server.status("customer", "/hidden/1")).isEqualTo(200);
      assertThat(server.get("customer", "/hidden/3").body())
          .contains("403", "The document is archived");
      assertThat(server.status("admin", "/docs/1")).isEqualTo(403);
      assertThat(server.get("customer", "/expression/3").body())
          .contains("403", "The document is archived");
    }
  }

  @Test
  void anApplicationsExceptionHandlersDoNotGiveItAway() {
    try (TestServer server = TestServer.start(POLICIES, Docs.class, Handlers.class)) {
      assertAlike(server, "customer", "/docs/2", "/docs/9");
      assertAlike(server, "customer", "/expression/2", "/expression/9");
      assertThat(server.get("customer", "/docs/2").body()).isEqualTo("no such thing");
      assertThat(server.status("customer", "/internal/a")).isEqualTo(404);
      assertThat(server.get("admin", "/docs/1").body())
          .isEqualTo("doc:read GET /docs/1 Doc 1: Access denied");
    }
  }

  @Test
  void anAnonymousCallerIsNotAskedToSignInWhereOnlySomePathsAreDecided() {
    try (TestServer server =
        TestServer.start(POLICIES + "policy.http.include: /internal/**", Docs.class)) {
      assertThat(server.status(null, "/internal/a")).isEqualTo(404);
      assertThat(server.status(null, "/error")).isEqualTo(401);
    }
  }

  @Test
  void aMessageIsTheDetailOfAProblemAndNothingElse() {
    try (TestServer server = TestServer.start(POLICIES, Docs.class)) {
      HttpResponse<String> closed = server.get("customer", "/closed", "Accept", "text/html");

      assertThat(closed.statusCode()).isEqualTo(403);
      assertThat(closed.headers().firstValue("Content-Type").orElseThrow())
          .startsWith("application/problem+json");
      assertThat(closed.headers().firstValue("X-Evil")).isEmpty();
      assertThat(JsonMapper.shared().readTree(closed.body()).path("detail").asString())
          .isEqualTo("<b>Geschlossen</b>\r\nX-Evil: ä");
      assertThat(server.status(null, "/closed")).isEqualTo(401);
      assertThat(server.get(null, "/gone").body()).contains("404", "Moved away");
    }
  }

  @Test
  void auditModeHidesNothing() {
    try (TestServer server =
        TestServer.start(POLICIES + "policy.mode: audit", Docs.class, Lines.class)) {
      assertThat(server.status("admin", "/docs/2")).isEqualTo(200);
      assertThat(server.status("admin", "/hidden/1")).isEqualTo(200);
      assertThat(server.bean(Lines.class).last)
          .contains(
              "\"refused\":false",
              "\"status\":404",
              "\"resourceType\":\"Doc\",\"resourceId\":\"1\"",
              "\"request\":{\"method\":\"GET\",\"path\":\"/hidden/1\"}")
          .doesNotContain("customer");
    }
  }

  private static void assertAlike(TestServer server, String user, String hidden, String missing) {
    assertThat(seen(server.get(user, hidden), hidden))
        .as(hidden + " as " + user)
        .startsWith("404")
        .isEqualTo(seen(server.get(user, missing), missing));
  }

  private static String seen(HttpResponse<String> response, String path) {
    Map<String, List<String>> headers = new TreeMap<>(response.headers().map());
    headers.remove("date");
    return (response.statusCode() + " " + headers + response.body())
        .replace(path.substring(1), "")
        .replaceAll("\"timestamp\":\"[^\"]*\"", "");
  }

  static class Lines implements AuditSink {

    private volatile String last;

    @Override
    public void record(AuditRecord record) {
      last = new AuditFormat(List.of()).line(record);
    }
  }

  public record Doc(long id, String owner) {}

  @RestController
  @EnableMethodSecurity
  static class Docs {

    private final PolicyGuard guard;

    Docs(PolicyGuard guard) {
      this.guard = guard;
    }

    @GetMapping("/docs/{id}")
    @PolicyCheck(action = "doc:read", resource = "#result")
    Doc find(@PathVariable long id) {
      if (id > 3) {
        throw new ResponseStatusException(HttpStatus.NOT_FOUND);
      }
      return new Doc(id, "customer");
    }

    @GetMapping("/later/{id}")
    @PolicyCheck(action = "doc:read", resource = "#result")
    Callable<Doc> later(@PathVariable long id) {
      return () -> find(id);
    }

    @GetMapping("/expression/{id}")
    @PostAuthorize("hasPermission(returnObject, 'doc:read')")
    Doc expression(@PathVariable long id) {
      return find(id);
    }

    @GetMapping("/hidden/{id}")
    @PolicyCheck(action = "doc:read", resource = "#result", notFound = true)
    Doc hidden(@PathVariable long id) {
      return find(id);
    }

    @GetMapping("/guarded/{id}")
    String guarded(@PathVariable long id) {
      return guard.checkOrNotFound("doc:read", find(id)).by();
    }
  }

  @RestControllerAdvice
  static class Handlers {

    @ExceptionHandler
    ResponseEntity<String> refused(PolicyDeniedException e) {
      String call =
          String.join(" ", e.getAction(), e.getRequest(), e.getResourceType(), e.getResourceId());
      return ResponseEntity.status(403).body(call + ": " + e.getMessage());
    }

    @ExceptionHandler
    ResponseEntity<String> missing(ResponseStatusException e) {
      return ResponseEntity.status(e.getStatusCode()).body("no such thing");
    }

    @ExceptionHandler
    ResponseEntity<String> anyOther(Exception e) {
      return ResponseEntity.status(500).body("sorry");
    }
  }
}
