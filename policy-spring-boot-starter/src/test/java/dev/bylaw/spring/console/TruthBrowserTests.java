package dev.bylaw.spring.console;

import static dev.bylaw.spring.console.TruthApplication.roleOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.testing.TestServer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** Holds what Try and Access show in Chromium to what the same calls really get. */
@EnabledIfEnvironmentVariable(named = "BYLAW_BROWSER_TESTS", matches = "true")
class TruthBrowserTests {

  private static final List<String> USERS =
      List.of("customer", "customer-2", "support", "support-2", "manager");

  /** Calls of each endpoint, chosen so that all that can happen does. */
  private static final Map<String, List<String>> CALLS =
      Map.ofEntries(
          only("/desk/hours"),
          only("/desk/rota"),
          only("/desk/keys"),
          only("/desk/orders"),
          only("/desk/orders/summary"),
          only("/desk/notify"),
          only("/desk/lookup"),
          only("/desk/routed"),
          only("/desk/beta"),
          Map.entry("/desk/close", List.of("/desk/close", "/desk/close?sure=yes")),
          Map.entry("/desk/orders/{id}", List.of("/desk/orders/1", "/desk/orders/3")),
          Map.entry(
              "/desk/orders/{id}/refund",
              List.of("/desk/orders/1/refund?amount=30", "/desk/orders/1/refund?amount=300")));

  @AutoClose private static TestServer server;
  @AutoClose private static Browser browser;

  @BeforeAll
  static void start() {
    server = TruthApplication.start();
    browser = new Browser();
    browser.emulate(1280, 900, "light");
  }

  @Test
  void noCellOfAccessPromisesMoreThanEveryRealCallKeeps() {
    open("access");
    browser.find("[name=roles]").sendKeys("CUSTOMER, SUPPORT, MANAGER\n");
    browser.awaitText("table", "CUSTOMER");
    browser.screenshot("access-later-checks");
    List<String> roles = List.of("CUSTOMER", "SUPPORT", "MANAGER");

    CALLS.forEach((endpoint, calls) -> {
      List<String> cells = cells(endpoint);
      assertKept(
          cells.getFirst(),
          calls.stream().map(call -> runs(null, call)),
          endpoint + " anonymously");
      for (String user : USERS) {
        String cell = cells.get(2 + roles.indexOf(roleOf(user)));
        assertKept(cell, calls.stream().map(call -> runs(user, call)), endpoint + " as " + user);
      }
    });

    assertThat(cells("/desk/hours")).containsOnly("Always");
    assertThat(cells("/desk/orders"))
        .containsExactly("Never", "Always", "Always", "Always", "Always");
    assertThat(cells("/desk/orders/{id}"))
        .containsExactly("Never", "Depends", "Depends", "Always", "Always");
    assertThat(cells("/desk/close")).containsExactly("Never", "Never", "Never", "Never", "Depends");
    assertThat(cells("/desk/notify")).endsWith("Depends", "Always", "Always");
    assertThat(cells("/desk/rota")).endsWith("Never", "Depends", "Never");
    assertThat(cells("shred")).endsWith("Never", "Depends", "Never");
    assertThat(browser.find("table").getText())
        .contains(
            "Checks order:read",
            "May call tool refund",
            "May check mail:send",
            "May be refused by PolicyGuard.check");
  }

  @Test
  void noAnswerOfTryDiffersFromTheRealCall() {
    open("try");
    Set<String> answers = new HashSet<>();
    List<String> calls = CALLS.values().stream().flatMap(List::stream).toList();
    for (String user : List.of("customer", "support-2", "manager")) {
      fill("user", user);
      fill("roles", roleOf(user));
      for (String call : calls) {
        fill("path", call);
        String answer = decide();
        answers.add(answer);
        assertKept(answer, Stream.of(runs(user, call)), call + " as " + user);
      }
    }
    assertThat(answers).containsExactlyInAnyOrder("Allowed", "Denied", "Depends on a later check");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void aLaterCheckIsShownAndCanBeSettled() {
    open("try");
    fill("user", "customer");
    fill("path", "/desk/orders/3");

    assertThat(decide()).isEqualTo("Depends on a later check");
    assertThat(browser.find(".later").getText()).contains("Checks order:read", "Desk.order");
    browser.screenshot("try-later-check");

    browser.find(".later button").click();
    fill("resource", "{\"owner\": \"wholesaler\"}");
    assertThat(decide()).isEqualTo("Denied");
    assertThat(browser.find(".steps").getText())
        .containsPattern("routes/own.*application.yml:\\d+");
    assertThat(runs("customer", "/desk/orders/3")).isFalse();

    fill("resource", "{\"owner\": \"customer\"}");
    assertThat(browser.find(".result").getText())
        .contains("The form has changed")
        .doesNotContain("Denied");
    assertThat(decide()).isEqualTo("Allowed");
  }

  @Test
  void tryHeedsCookiesTheIncludedPathsAndTheRequestOfAnAction() {
    open("try");
    fill("user", "manager");
    fill("roles", "MANAGER");
    fill("path", "/desk/beta");
    fill("cookies", "{\"beta\": \"on\"}");
    assertThat(decide()).isEqualTo("Allowed");
    assertThat(server.get("manager", "/desk/beta", "Cookie", "beta=on").statusCode())
        .isEqualTo(200);

    fill("path", "/outside");
    assertThat(decide()).isEqualTo("Allowed");
    assertThat(browser.find(".result").getText()).contains("policy.http.include");
    assertThat(runs("manager", "/outside")).isTrue();

    fill("path", "/desk/close?sure=yes");
    browser.find("[value=action]").click();
    fill("action", "desk:close");
    assertThat(decide()).isEqualTo("Allowed");
    fill("path", "/desk/close");
    assertThat(decide()).isEqualTo("Denied");
  }

  @Test
  void aRequestThatALaterCheckRefusedIsOneRefusedRow() {
    assertThat(runs("customer-9", "/desk/orders/4711")).isFalse();
    open("decisions");
    browser.find("summary");
    browser.find("[type=search]").sendKeys("customer-9");

    assertThat(browser.all("summary"))
        .singleElement()
        .extracting(WebElement::getText)
        .asString()
        .contains("Denied", "/desk/orders/4711", "order:read")
        .doesNotContain("Allowed");

    browser.find("summary").click();
    browser.find(".inside:last-child button");
    browser.screenshot("decisions-of-one-request");
    browser.find(".inside:last-child button").click();
    assertThat(browser.find(".notice").getText()).contains("the resource", "query");
  }

  private static void assertKept(String shown, Stream<Boolean> ran, String call) {
    if (!shown.startsWith("Depends")) {
      assertThat(ran)
          .as(shown + ": " + call)
          .containsOnly(shown.equals("Always") || shown.equals("Allowed"));
    }
  }

  private static boolean runs(String user, String call) {
    int status = server.status(user, call);
    assertThat(status).as(call).isIn(200, 401, 403);
    return status == 200;
  }

  private static List<String> cells(String name) {
    By row = By.xpath(".//tr[th/span[@class='name']/code[.='" + name + "']]/td");
    return browser.find("table").findElements(row).stream().map(WebElement::getText).toList();
  }

  private static String decide() {
    browser.find("form button.primary").click();
    return browser.find(".answer h2").getText();
  }

  private static void fill(String field, String value) {
    browser.fill("[name=" + field + "]:not([type=radio])", value);
  }

  private static void open(String view) {
    browser.signIn(
        server.uri("local.server.port", "/policy/console?view=" + view).toString(), "manager");
  }

  private static Map.Entry<String, List<String>> only(String path) {
    return Map.entry(path, List.of(path));
  }
}
