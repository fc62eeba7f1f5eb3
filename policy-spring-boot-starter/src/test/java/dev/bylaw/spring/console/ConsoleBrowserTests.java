package dev.bylaw.spring.console;

import static dev.bylaw.spring.console.ConsoleApplication.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.console.ConsoleApplication.Order;
import dev.bylaw.spring.testing.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;

/** The console in Chromium, under a context path, with Spring Security's login and CSRF token. */
@EnabledIfEnvironmentVariable(named = "BYLAW_BROWSER_TESTS", matches = "true")
class ConsoleBrowserTests {
  @AutoClose private static TestServer server;
  @AutoClose private static Browser browser;

  @BeforeAll
  static void start() {
    server = ConsoleApplication.start();
    browser = new Browser();
  }

  @BeforeEach
  void useADesktop() {
    browser.emulate(1280, 800, "light");
  }

  @Test
  void aCallIsApprovedWithTheKeyboardAlone() {
    call(server, "support.keys", shop -> shop.exec("git push origin main"));
    signIn("approver.keys");
    browser.find("article");

    tabTo("Comment");
    browser.type("Release is signed off", Keys.ENTER);
    tabTo("Approve");
    browser.type(Keys.ENTER);
    browser.awaitText("article", "Approved by approver.keys");

    assertThat(browser.all("nav a")).extracting(WebElement::getText).containsExactly("Approvals");
    assertThat(call(server, "support.keys", shop -> shop.exec("git push origin main"))).isTrue();
    tabTo("Pending");
    browser.type(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    browser.awaitText("article:has(.used)", "Release is signed off");
    assertThat(browser.complaints()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "primary, Approved, 80, 1280",
    "primary, Approved, 450, 1280",
    "primary, Approved, 1500, 360",
    "reject, Rejected, 450, 1280"
  })
  void aDoubleClickAnswersOneRequestAndMovesNoOther(
      String button, String outcome, int pause, int width) {
    String tenant = button + pause;
    for (int i = 0; i < 3; i++) {
      String command = "git push origin branch-" + i;
      call(server, "support." + tenant, shop -> shop.exec(command));
    }
    browser.emulate(width, 800, "light");
    signIn("approver." + tenant);
    WebElement first = browser.find("button." + button);
    Point next = browser.all("article").get(1).getLocation();

    browser.clickTwice(first, Duration.ofMillis(pause));

    browser.awaitText("article", outcome + " by approver." + tenant);
    browser.screenshot("answered-" + tenant);
    assertThat(browser.all("article .badge"))
        .extracting(WebElement::getText)
        .containsExactly(outcome, "Pending", "Pending");
    assertThat(browser.all("article").get(1).getLocation()).isEqualTo(next);
    signIn("approver." + tenant);
    browser.find("article");
    assertThat(browser.all("article")).hasSize(2);
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void aClickThatMeetsARedrawAnswersNothing() {
    call(server, "support.redraw", shop -> shop.exec("git push origin seen"));
    signIn("approver.redraw");
    browser.find("article");
    call(server, "support.redraw", shop -> shop.exec("git push origin unseen"));

    browser.await(
        """
        const done = arguments[0];
        new MutationObserver((changes, observer) => {
          observer.disconnect();
          document.querySelector('article:last-of-type button.primary').click();
          done();
        }).observe(document.querySelector('.inbox'), { childList: true });
        """);
    browser.find("article:first-of-type button.reject:enabled").click();

    browser.awaitText("article:first-of-type", "Rejected by");
    assertThat(browser.all("article .badge"))
        .extracting(WebElement::getText)
        .containsExactly("Rejected", "Pending");
  }

  @Test
  void aLongQueueIsWorkedOffOldestFirstWhileOthersAnswerToo() {
    for (int i = 0; i < 38; i++) {
      String command = "git push origin b" + i + "-";
      call(server, "support.busy", shop -> shop.exec(command));
    }
    signIn("approver.busy");
    browser.awaitText(".count", "38 requests waiting");
    List<WebElement> cards = browser.all("article");
    assertThat(cards).hasSize(20);
    assertThat(cards.getFirst().getText()).contains("b0-");

    browser.find("article:nth-of-type(2) input").sendKeys("Half a thought");
    browser.find("button.primary").click();
    browser.awaitText("article", "Approved by");
    asApprover(
        "busy",
        approvals ->
            approvals.backlog(null, 20).content().stream()
                .skip(1)
                .forEach(it -> approvals.reject(it.id(), "No")));

    browser.awaitText(".count", "18 requests waiting");
    browser.awaitText("article:nth-of-type(20)", "Rejected by approver");
    assertThat(browser.find("article:nth-of-type(2) input").getDomProperty("value"))
        .isEqualTo("Half a thought");
    assertThat(browser.find("article:last-of-type").getText()).contains("b37-", "Pending");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void anAnswerOnALaterPageStaysOnIt() {
    for (int i = 0; i < 22; i++) {
      String command = "git push origin b" + i + "-";
      call(server, "support.pages", shop -> shop.exec(command));
    }
    signIn("approver.pages");
    browser.find(".stack > .controls button:last-child").click();
    browser.awaitText(".count", "20 on earlier pages");
    browser.find("button.primary:enabled").click();

    browser.awaitText(".count", "21 requests waiting");
    assertThat(browser.all("article .badge"))
        .extracting(WebElement::getText)
        .containsExactly("Approved", "Pending");
  }

  @Test
  void anApprovalIsFoundByItsIdAndOneThatRanIsNotListedAsRefused() {
    call(server, "support.found", shop -> shop.exec("git push"));
    List<String> ids = new ArrayList<>();
    asApprover(
        "found",
        approvals ->
            ids.add(
                approvals
                    .approve(approvals.backlog(null, 1).content().getFirst().id(), null)
                    .id()));
    call(server, "support.found", shop -> shop.exec("git push"));

    browser.signIn(url("?view=approvals&id=" + ids.getFirst()), "manager.found");
    browser.awaitText("article", "Used");

    open("decisions");
    browser.find("summary");
    browser.find("[type=search]").sendKeys(ids.getFirst());
    assertThat(browser.all("summary .badge"))
        .extracting(WebElement::getText)
        .containsExactly("Approved", "Allowed", "Needs approval");
    browser.find("[value=refused]").click();
    assertThat(browser.all("summary .badge"))
        .extracting(WebElement::getText)
        .containsExactly("Needs approval");
  }

  @Test
  void aCommandThatWasCutIsNotTriedAsIfItWereWhole() {
    call(server, "support.cut", shop -> shop.exec("echo " + "a ".repeat(300) + "; mysql"));
    browser.signIn(url("?view=decisions"), "manager.cut");
    browser.find("summary").click();
    browser.find(".inside button").click();

    assertThat(browser.find(".notice").getText()).contains("the argument 'command'");
    assertThat(browser.find("[name=arguments]").getDomProperty("value")).isEqualTo("{}");
  }

  @Test
  void aUserWithoutRightsIsToldSoAndAnyoneCanSignOut() {
    browser.enter(url(""), "support");
    browser.awaitText("main h1", "You may not use the console");
    browser.screenshot("no-access");
    browser.find("main button").click();
    browser.awaitText("body", "You have been signed out");

    signIn("manager");
    browser.find(".viewer button").click();
    browser.awaitText("body", "You have been signed out");
  }

  private static void asApprover(String tenant, Consumer<Approvals> work) {
    call(server, "approver." + tenant, _ -> work.accept(server.bean(Approvals.class)));
  }

  private static String url(String query) {
    return server.uri("local.server.port", ConsoleApplication.CONSOLE + query).toString();
  }

  @Test
  void usersTextStaysTextAndHidesNothing() {
    String markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    call(server, "support.<b>", shop -> shop.exec("git push '" + markup + "\u202e'"));
    signIn("manager.<b>");

    browser.awaitText("article", markup + "U+202E");
    assertThat(browser.all("main img, main script, b")).isEmpty();
    browser.find("button.reject").click();
    browser.awaitText("#toast", "Rejected exec for support.<b>");
    open("decisions");
    browser.find("summary:has(.require_approval)").click();
    browser.awaitText("[open] .inside", markup + "U+202E");
    assertThat(browser.all("main img, main script, b")).isEmpty();
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void aRefusalIsExplainedAndCanBeTriedAgain() {
    call(server, "support.retry", shop -> shop.exec("uptime"));
    call(server, "support.retry", shop -> shop.refund(new Order(500)));
    signIn("manager.retry");
    open("decisions");

    browser.find("summary");
    browser.find("[value=refused]").click();
    assertThat(browser.all("summary")).hasSize(1);
    browser.find("summary").sendKeys(Keys.ENTER);
    browser.awaitText(".steps", "the condition is false");
    browser.find(".inside button").click();
    browser.find("[name=resource]").sendKeys("{\"total\": 50");
    browser.find("form button.primary").click();
    browser.awaitText(".result", "'resource' is not valid JSON");
    browser.find("[name=resource]").sendKeys("}");
    browser.find("form button.primary").click();

    browser.awaitText(".result", "Allowed");
    assertThat(browser.find(".result").getText()).contains("shop/small-refunds");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void anEndedSessionIsSaidToBeOne() {
    signIn("manager.gone");
    browser.awaitText("main", "Nothing is waiting");
    browser.signOut();

    open("access");

    browser.awaitText("main", "You are signed out");
  }

  @ParameterizedTest
  @CsvSource({"desktop, 1280, light", "desktop, 1280, dark", "phone, 360, light"})
  void everyViewFitsTheScreen(String device, int width, String scheme) {
    String look = device + "-" + scheme;
    call(server, "support." + look, shop -> shop.refund(new Order(20)));
    call(server, "support." + look, shop -> shop.pay(4711, "secret"));
    call(server, "support." + look, shop -> shop.exec("git push origin " + "long-name".repeat(20)));
    browser.emulate(width, 800, scheme);
    signIn("manager." + look);

    browser.find("article");
    assertFits("approvals-" + look);
    open("decisions");
    browser.find("summary").click();
    assertFits("decisions-" + look);
    browser.find(".inside button").click();
    browser.find("form button.primary").click();
    browser.awaitText(".result", "Needs approval");
    assertFits("try-" + look);
    open("access");
    browser.awaitText("table", "/orders/{id}");
    assertFits("access-" + look);
    assertThat(
            browser.all(".access tr:last-child td").stream().filter(WebElement::isDisplayed).count()
                == 3)
        .isEqualTo(device.equals("phone"));

    open("policies");

    browser.awaitText(".policies", "resource.total <= 100");
    assertFits("policies-" + look);
    assertThat(browser.complaints()).isEmpty();
  }

  private static void assertFits(String name) {
    browser.screenshot(name);
    assertThat(browser.scrollsSideways()).as(name).isFalse();
  }

  private static void signIn(String user) {
    browser.signIn(url(""), user);
  }

  private static void open(String view) {
    browser.find("nav a[href='?view=" + view + "']").click();
  }

  private static void tabTo(String name) {
    for (int i = 0; i < 20 && !name.equals(browser.focused().getAccessibleName()); i++) {
      browser.type(Keys.TAB);
    }
    assertThat(browser.focused().getAccessibleName()).isEqualTo(name);
  }
}
