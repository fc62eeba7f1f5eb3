package dev.bylaw.stacks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyDeniedException;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.event.EventListener;
import org.springframework.http.ResponseEntity;
import org.springframework.security.authorization.event.AuthorizationDeniedEvent;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** The guarantees about requests, which the same tests hold both stacks to. */
@ParameterizedClass
@EnumSource(Stack.class)
@ExtendWith(LoopWatch.class)
class RequestTests {

  private static final String FORM = "application/x-www-form-urlencoded";
  private static final String MULTIPART = "multipart/form-data; boundary=X";

  private static final String YAML =
      """
      logging.level.org.apache.catalina: "off"
      logging.level.org.springframework.boot.webflux: "off"
      policy:
        policies:
          - id: shop
            statements:
              - action: [GET /hello, GET /broken, GET /missing, GET /sorry, /internal/**, POST /profile, POST /share]
              - {name: curious, action: GET /why}
              - {action: [/quotes/**, /docs/*, /later/*], condition: authenticated}
              - {action: /admin/**, condition: hasRole('ADMIN')}
              - {action: "GET /users/{id}", condition: request.path.var.id == principal.id}
              - {action: GET /office, condition: "request.remoteIp == '127.0.0.1' and request.header['X-Team'] == 'a' and request.cookie.c == 'b'"}
              - {action: GET /limited, condition: {rateLimiter: {permitsPerSecond: 0.001}}}
              - {action: GET /sorry, effect: deny, message: Closed for today}
              - {action: /internal/**, effect: deny, status: 404}
              - {action: [POST /profile, "doc:share"], effect: deny, condition: request.query.role == 'admin'}
              - {action: "doc:share"}
              - {action: "order:quote", condition: hasRole('SUPPORT') and resource.total <= 100}
              - {action: "doc:read", condition: resource.owner == principal.id}
      """;

  private static Server server;

  @Parameter Stack stack;

  @BeforeParameterizedClassInvocation
  static void start(Stack stack) {
    server = Server.start(stack, YAML, Shop.class, Server.NoCsrf.class, Observer.class);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    server.close();
  }

  @BeforeEach
  void forget() {
    server.audit().take();
  }

  @Test
  void thePoliciesAloneDecideInBootsChain() {
    assertThat(server.status(null, "/hello")).isEqualTo(200);
    assertThat(server.status("customer", "/admin")).isEqualTo(403);
    assertThat(server.status("admin", "/admin")).isEqualTo(200);
    HttpResponse<String> anonymous = server.get(null, "/admin");
    assertThat(anonymous.statusCode()).isEqualTo(401);
    assertThat(anonymous.headers().firstValue("WWW-Authenticate").orElseThrow())
        .startsWith("Basic");
    assertThat(server.audit().take())
        .containsExactly(
            "GET /hello allow", "GET /admin deny", "GET /admin allow", "GET /admin deny");
  }

  @Test
  void aBrowserIsSentToTheLoginPage() {
    HttpResponse<String> response =
        Server.send(server.request(null, "/admin").setHeader("Accept", "text/html"));
    assertThat(response.headers().firstValue("Location").orElseThrow()).endsWith("/login");
    assertThat(server.status(null, "/login")).isEqualTo(200);
  }

  @Test
  void aHandlerThatReturnsNoPublisherIsCheckedAsItsCaller() {
    assertThat(server.status(null, "/quotes/80")).isEqualTo(401);
    assertThat(server.get("support", "/quotes/80").body()).isEqualTo("Quoted 80");
    assertThat(server.status("support", "/quotes/500")).isEqualTo(403);
    assertThat(server.status("customer", "/quotes/80")).isEqualTo(403);
  }

  @Test
  void callersWhoseBodiesArriveTogetherAreNotMixedUp() {
    List<CompletableFuture<HttpResponse<String>>> answers = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      answers.add(
          Server.sendAsync(
              server
                  .request(
                      i % 2 == 0 ? "support" : "customer",
                      "/quotes",
                      "Content-Type",
                      "application/json")
                  .POST(chunked("{\"total\": 5}"))));
    }
    for (int i = 0; i < answers.size(); i++) {
      assertThat(answers.get(i).join().statusCode()).isEqualTo(i % 2 == 0 ? 200 : 403);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/admin/",
        "/%61dmin",
        "/admin;x=1",
        "//admin",
        "/hello/../admin",
        "/hello/%2e%2e/admin",
        "/./admin",
        "/admin%2Fusers",
        "/ADMIN",
        "/admin%00",
        "/%2561dmin",
        "/hello%2F..%2Fadmin"
      })
  void noSpellingReachesWhatThePlainPathMayNot(String path) {
    assertThat(server.status("customer", path)).isIn(400, 401, 403);
  }

  @Test
  void aPathVariableIsWhatTheHandlerGets() {
    assertThat(server.get("ann", "/users/%61nn").body()).isEqualTo("ann");
    assertThat(server.status("ann", "/users/bob")).isEqualTo(403);
  }

  @Test
  void conditionsReadTheAddressHeadersAndCookies() {
    assertThat(server.status(null, "/office", "x-team", "a", "Cookie", "c=b")).isEqualTo(200);
    assertThat(server.status(null, "/office", "x-team", "a", "Cookie", "c=z")).isEqualTo(401);
    assertThat(server.status(null, "/office", "x-team", "a", "x-team", "z", "Cookie", "c=b"))
        .isEqualTo(401);
    assertThat(
            server.status(
                null, "/office", "x-team", "a", "Cookie", "c=b", "X-Forwarded-For", "192.0.2.1"))
        .isEqualTo(200);
  }

  @Test
  void aLimitIsChargedOnceAndAnsweredWith429() {
    assertThat(server.status(null, "/limited")).isEqualTo(200);
    HttpResponse<String> limited = server.get(null, "/limited");
    assertThat(limited.statusCode()).isEqualTo(429);
    assertThat(limited.headers().firstValueAsLong("Retry-After").orElseThrow()).isPositive();
    assertThat(limited.body())
        .isEqualTo(
            "{\"title\":\"Too Many Requests\",\"status\":429,\"detail\":\"Too many requests\"}");
  }

  @Test
  void aRefusalTellsOnlyTheRulesMessage() {
    assertThat(server.get("customer", "/sorry").body())
        .isEqualTo("{\"title\":\"Forbidden\",\"status\":403,\"detail\":\"Closed for today\"}");
    assertThat(server.get("customer", "/admin").body()).doesNotContain("shop", "statement");
  }

  @Test
  void whatIsHiddenIsAnsweredAsWhatIsMissing() {
    HttpResponse<String> hidden = server.get(null, "/internal/keys");
    HttpResponse<String> missing = server.get(null, "/missing");
    assertThat(List.of(hidden.statusCode(), missing.statusCode())).containsOnly(404);
    assertThat(hidden.body()).isEqualTo(missing.body()).contains("NoResourceFoundException");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/docs/", "/later/"})
  void noExceptionHandlerGivesAHiddenActionAway(String path) {
    assertThat(server.status("ann", path + "ann")).isEqualTo(200);
    HttpResponse<String> hidden = server.get("ann", path + "bob");
    assertThat(hidden.statusCode()).isEqualTo(404);
    assertThat(hidden.body()).isEqualTo("ResponseStatusException");
  }

  @Test
  void anErrorKeepsItsStatusAndIsNotDecidedAgain() {
    assertThat(server.status(null, "/broken")).isEqualTo(500);
    assertThat(server.audit().take()).containsExactly("GET /broken allow");
  }

  @Test
  void aPreflightGetsTheApplicationsAnswerAndAPlainOptionsIsDecided() {
    HttpRequest.Builder options =
        server.request(null, "/admin/users").method("OPTIONS", HttpRequest.BodyPublishers.noBody());
    assertThat(Server.send(options).statusCode()).isEqualTo(401);
    HttpResponse<String> preflight =
        Server.send(
            options.headers(
                "Origin", "https://app.example", "Access-Control-Request-Method", "DELETE"));
    assertThat(preflight.headers().firstValue("Access-Control-Allow-Origin"))
        .contains("https://app.example");
    assertThat(server.audit().take()).containsExactly("OPTIONS /admin/users deny");
  }

  @Test
  void aHandlerReadsTheDecisionAndARefusalIsPublished() {
    assertThat(server.get(null, "/why").body()).isEqualTo("shop/curious");
    int before = server.bean(Observer.class).denials.get();
    server.get("customer", "/admin");
    assertThat(server.bean(Observer.class).denials).hasValue(before + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/profile", "/share"})
  void aFormFieldCannotSlipPastADeny(String path) {
    assertThat(server.post("ann", path, FORM, "role=user&name=A").body()).startsWith("user");
    assertThat(server.post("ann", path, MULTIPART, parts("role", "user")).body())
        .startsWith("user");
    for (String body :
        List.of(
            "role=admin", "r%6Fle=%61dmin", "role=user&role=admin", "Role=admin", "!role=admin")) {
      assertThat(server.post("ann", path, FORM, body).statusCode()).as(body).isEqualTo(403);
    }
    assertThat(server.post("ann", path + "?role=user", FORM, "role=admin").statusCode())
        .isEqualTo(403);
    assertThat(
            server
                .post("ann", path, "Application/X-WWW-Form-Urlencoded;charset=UTF-8", "role=admin")
                .statusCode())
        .isEqualTo(403);
    assertThat(server.post("ann", path, MULTIPART, parts("role", "admin")).statusCode())
        .isEqualTo(403);
    assertThat(
            Server.send(
                    server.request("ann", path, "Content-Type", FORM).POST(chunked("role=admin")))
                .statusCode())
        .isEqualTo(403);
  }

  @Test
  void aFieldIsFoundBehindAFileAndAnEmptyFormHasNone() {
    String file =
        "--X\r\nContent-Disposition: form-data; name=\"f\"; filename=\"f\"\r\n\r\n"
            + "x".repeat(900_000)
            + "\r\n";
    assertThat(server.post("ann", "/profile", MULTIPART, file + parts("role", "user")).body())
        .startsWith("user");
    assertThat(
            server.post("ann", "/profile", MULTIPART, file + parts("role", "admin")).statusCode())
        .isEqualTo(403);
    assertThat(
            Server.send(server.request("ann", "/profile", "Content-Type", FORM).POST(chunked("")))
                .statusCode())
        .isEqualTo(200);
  }

  @Test
  void aFormTooLargeToReadIsNotTakenForOneWithoutTheField() {
    String body = "name=" + "x".repeat(300_000) + "&role=admin";
    assertThat(server.post("ann", "/profile", FORM, body).statusCode()).isEqualTo(403);
    assertThat(
            Server.send(server.request("ann", "/profile", "Content-Type", FORM).POST(chunked(body)))
                .statusCode())
        .isIn(403, 413);
  }

  static String parts(String name, String value) {
    return "--X\r\nContent-Disposition: form-data; name=\"%s\"\r\n\r\n%s\r\n--X--\r\n"
        .formatted(name, value);
  }

  private static HttpRequest.BodyPublisher chunked(String body) {
    return HttpRequest.BodyPublishers.ofInputStream(
        () -> new ByteArrayInputStream(body.getBytes(UTF_8)));
  }

  /** Shows what an application's own handlers and listeners get. */
  @RestControllerAdvice
  static class Observer {

    final AtomicInteger denials = new AtomicInteger();

    @EventListener
    void denied(AuthorizationDeniedEvent<?> event) {
      denials.incrementAndGet();
    }

    @ExceptionHandler
    ResponseEntity<String> missing(Exception e) throws Exception {
      if (e instanceof PolicyDeniedException refusal && refusal.isNotFound()) {
        return ResponseEntity.status(403).body("It exists");
      }
      if (e instanceof ErrorResponse error) {
        return ResponseEntity.status(error.getStatusCode()).body(e.getClass().getSimpleName());
      }
      throw e;
    }
  }
}
