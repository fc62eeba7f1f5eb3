package dev.bylaw.spring.console;

import static dev.bylaw.spring.console.TenantsApplication.SECRETS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bylaw.spring.testing.TestServer;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The Policies view and its editor over HTTP. Each test that saves has a tenant of its own. */
class PolicyEditorTests {

  private static final String API = "/policy/console/api/";
  private static final String[] FROM_PAGE = {"X-Requested-With", "XMLHttpRequest"};

  @TempDir private static Path folder;
  @AutoClose private static TestServer server;

  @BeforeAll
  static void start() throws IOException {
    server = TenantsApplication.start(folder, ConsoleTests.CarelessChain.class);
  }

  @Test
  void theViewShowsNoOtherTenantAndNoPlaceholdersValue() {
    save(
        "manager.globex",
        "globex-own",
        policy("globex-own", "globex", "{action: GET /orders/9}"),
        0);

    JsonNode view = get("reader.acme", "policies");

    assertThat(view.toString())
        .doesNotContainIgnoringCase(SECRETS)
        .contains("${secret.key}", "resource.total > ${secret.limit}");
    assertThat(view.path("configured").findValuesAsString("id"))
        .containsExactly("shared", "named", "files");
    assertThat(view.at("/configured/2/rules/0/position").asString()).startsWith("live.yml:1:");
    assertThat(view.path("mayEdit").asBoolean()).isFalse();
    assertThat(get("manager.globex", "policies").toString())
        .contains("globex-own", "globex-extras");
    assertThat(get("manager.(platform)", "policies").toString())
        .contains("hidden-user")
        .doesNotContain("s3cr3t", "globex-own");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{action: GET /orders/**}",
        "{action: [GET /orders/*, 'order:refund'], condition: hasRole('CLERK')}",
        "{action: 'order:refund', condition: resource.total > 5}",
        "{effect: deny, action: '*'}",
        "{effect: deny, action: GET /orders/**, condition: \"request.header['X-Key'] != 'a'\"}"
      })
  void norDoesAComparison(String statement) {
    JsonNode answer =
        post(
            "manager.acme",
            "stored/compare",
            Map.of("id", "p", "text", policy("p", "acme", statement)));

    assertThat(answer.path("changes")).as(answer.toString()).isNotEmpty();
    assertThat(answer.toString())
        .doesNotContainIgnoringCase(SECRETS)
        .doesNotContain("77776", "77778");
  }

  @Test
  void norDoesAnExampleCall() throws IOException {
    String yaml = TenantsApplication.yaml(folder).replaceAll(".*name: special.*\n", "");
    String text =
        policy(
            "p",
            "acme",
            "[{action: [GET /orders/**, 'order:*']}, {effect: deny, action: GET /orders/*}]");
    try (TestServer shown =
        TestServer.start(
            yaml,
            ConsoleApplication.class,
            TenantsApplication.class,
            ConsoleTests.CarelessChain.class)) {
      String answer =
          send(shown, "manager.acme", "stored/compare", Map.of("id", "p", "text", text)).body();

      assertThat(answer)
          .contains("\"example\":\"{")
          .doesNotContainIgnoringCase(SECRETS)
          .doesNotContain("77776", "77778");
    }
  }

  @Test
  void norDoTheIdsThatAreTaken() {
    assertThat(
            save(
                    "manager.ids",
                    "globex-extras",
                    policy("globex-extras", "ids", "{action: GET /orders/9}"),
                    0)
                .path("problems"))
        .isEmpty();
    assertThat(
            save("manager.ids", "shared", policy("shared", "ids", "{action: GET /orders/9}"), 0)
                .toString())
        .contains("configured policy");
  }

  @Test
  void norDoesARefusedReload() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("live.yml"), "{id: globex-new, tenantId: globex, statments: []}");
    try {
      await().until(() -> get("manager.acme", "session").has("failure"));

      assertThat(get("manager.acme", "session").at("/failure/error").isNull()).isTrue();
      assertThat(get("manager", "session").at("/failure/error").isNull()).isTrue();
      assertThat(get("manager.(platform)", "session").at("/failure/error").asString())
          .contains("statments");
    } finally {
      Files.writeString(file, TenantsApplication.FILE);
    }
  }

  @Test
  void aPolicyIsComparedSavedAndDeleted() {
    String text = policy("clerks", "life", "{action: GET /orders/*, condition: hasRole('CLERK')}");
    String before = get("manager.life", "session").path("version").asString();

    JsonNode opening = post("manager.life", "stored/compare", Map.of("id", "clerks", "text", text));
    assertThat(opening.at("/changes/0/kind").asString()).isEqualTo("opened");
    assertThat(opening.at("/changes/0/text").asString()).contains("/orders/*", "CLERK");
    assertThat(server.status("clerk.life", "/orders/1")).isEqualTo(403);

    save("manager.life", "clerks", text, 0);
    assertThat(server.status("clerk.life", "/orders/1")).isEqualTo(200);
    assertThat(server.status("clerk.other", "/orders/1")).isEqualTo(403);
    assertThat(get("manager.life", "session").path("version").asString()).startsWith(before + "+");
    assertThat(get("manager.life", "access").path("roles").toString()).contains("CLERK");
    assertThat(get("manager.life", "candidate").path("differences")).isEmpty();
    assertThat(save("manager.life", "clerks", text, 0).path("detail").asString())
        .contains("is at revision 1");

    Map<String, String> deletion = Map.of("id", "clerks", "revision", "1", "deletes", "true");
    assertThat(post("manager.life", "stored/compare", deletion).at("/changes/0/kind").asString())
        .isEqualTo("refused");
    post("manager.life", "stored/save", deletion);
    assertThat(server.status("clerk.life", "/orders/1")).isEqualTo(403);
    assertThat(get("manager.life", "stored?id=clerks").path("history").findValuesAsString("author"))
        .containsExactly("manager.life", "manager.life");
    assertThat(get("manager.life", "stored?id=clerks&revision=1").path("text").asString())
        .isEqualTo(text);
    assertThat(get("manager.other", "stored?id=clerks").path("history")).isEmpty();
  }

  @Test
  void whatCannotBeSavedIsSaidInPlace() {
    JsonNode misspelt =
        post(
            "manager.errors",
            "stored/check",
            Map.of(
                "id", "p", "text", policy("p", "errors", "{action: GET /orders/1, efect: deny}")));
    assertThat(misspelt.at("/problems/0/line").asInt()).isEqualTo(3);
    assertThat(misspelt.at("/problems/0/message").asString()).contains("did you mean 'effect'");

    assertThat(
            save("manager.errors", "p", policy("p", "acme", "{action: GET /orders/1}"), 0)
                .path("problems"))
        .isNotEmpty();
    assertThat(
            save("manager.errors", "p", policy("p", "errors", "{action: 'console:*'}"), 0)
                .toString())
        .contains("reaches past");
    assertThat(get("manager.errors", "policies").path("stored")).isEmpty();
  }

  @Test
  void editingNeedsItsActionAndItsSetting() {
    assertThat(server.get("reader.acme", API + "stored?id=p", FROM_PAGE).statusCode())
        .isEqualTo(403);
    assertThat(send(server, "reader.acme", "stored/save", Map.of("id", "p")).statusCode())
        .isEqualTo(403);

    String yaml = ConsoleApplication.YAML + "  console.editor: true\n";
    assertThatThrownBy(() -> TestServer.start(yaml, ConsoleApplication.class))
        .hasStackTraceContaining("no stored policies to edit");
  }

  private static String policy(String id, String tenant, String statement) {
    return "id: %s\ntenantId: %s\nstatements: %s\n".formatted(id, tenant, statement);
  }

  private static JsonNode save(String user, String id, String text, int revision) {
    return post(
        user, "stored/save", Map.of("id", id, "text", text, "revision", String.valueOf(revision)));
  }

  private static JsonNode get(String user, String path) {
    return JsonMapper.shared().readTree(server.get(user, API + path, FROM_PAGE).body());
  }

  private static JsonNode post(String user, String path, Map<String, String> fields) {
    return JsonMapper.shared().readTree(send(server, user, path, fields).body());
  }

  private static HttpResponse<String> send(
      TestServer server, String user, String path, Map<String, String> fields) {
    String form =
        fields.entrySet().stream()
            .map(it -> it.getKey() + "=" + URLEncoder.encode(it.getValue(), UTF_8))
            .collect(Collectors.joining("&"));
    return server.send(
        server
            .request(user, API + path, FROM_PAGE)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form)));
  }
}
