package dev.bylaw.spring.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The editor, the candidate and the page's header in Chromium. */
@EnabledIfEnvironmentVariable(named = "BYLAW_BROWSER_TESTS", matches = "true")
class PoliciesBrowserTests {

  @TempDir private static Path folder;
  @AutoClose private static TestServer server;
  @AutoClose private static Browser browser;

  @BeforeAll
  static void start() throws IOException {
    server = TenantsApplication.start(folder);
    browser = new Browser();
  }

  @ParameterizedTest
  @CsvSource({"desktop, 1280", "phone, 360"})
  void aPolicyIsWrittenComparedSavedAndRestored(String tenant, int width) {
    String text =
        "id: clerks\ntenantId: %s\nstatements:\n  - action: GET /orders/*\n    condition: hasRole('CLERK')\n"
            .formatted(tenant);
    browser.emulate(width, 800, "light");
    open("policies", "manager." + tenant);
    browser.find("a.primary:not([hidden])").click();
    browser.find("[name=id]").sendKeys("clerks\n");

    browser.fill("textarea", text.replace("condition", "conditon"));
    browser.awaitText(".errors", "did you mean 'condition'");
    assertThat(browser.find(".gutter .wrong").getText()).isEqualTo("5");
    browser.screenshot("editor-error-" + tenant);

    compare(text, "Opens");
    assertThat(server.status("clerk." + tenant, "/orders/1")).isEqualTo(403);
    browser.screenshot("editor-compared-" + tenant);
    assertThat(browser.scrollsSideways()).isFalse();
    save("Revision 1");
    assertThat(server.status("clerk." + tenant, "/orders/1")).isEqualTo(200);

    compare(text.replace("CLERK", "AUDITOR"), "Refuses");
    browser.find("textarea").sendKeys("# One more thought");
    assertThat(browser.all(".review button")).isEmpty();
    browser.find("button.compare").click();
    save("Revision 2");
    assertThat(server.status("clerk." + tenant, "/orders/1")).isEqualTo(403);

    browser.find(".history button").click();
    browser.awaitText(".review", "CLERK");
    save("Revision 3");
    assertThat(server.status("clerk." + tenant, "/orders/1")).isEqualTo(200);
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void theHeaderFollowsTheVersionAndTellsOfARefusedReload() throws IOException {
    browser.emulate(1280, 800, "light");
    open("policies", "manager.(platform)");
    Path file = Files.writeString(folder.resolve("live.yml"), "{id: files, statments: []}");
    browser.awaitText("#refused", "did you mean 'statements'");
    browser.screenshot("refused-reload");

    Files.writeString(file, TenantsApplication.FILE.replace("files", "mended"));
    browser.awaitText("main", "mended");
    assertThat(browser.find(".version").getText())
        .endsWith(server.bean(PolicyEngine.class).policies().version());
    assertThat(browser.find("#refused").isDisplayed()).isFalse();
  }

  @Test
  void theCandidatesDifferencesAppearAsTheyHappen() {
    browser.emulate(1280, 800, "light");
    open("candidate", "manager.live");
    browser.awaitText("main", "No difference so far");

    assertThat(server.status("clerk.live", "/export")).isEqualTo(403);
    assertThat(server.status("clerk.elsewhere", "/products")).isEqualTo(200);

    browser.awaitText("article", "Would open");
    browser.screenshot("candidate");
    assertThat(browser.find("main").getText())
        .contains("GET /export", "clerk.live")
        .doesNotContain("elsewhere");
  }

  private static void compare(String text, String verdict) {
    browser.fill("textarea", text);
    browser.find("button.compare").click();
    browser.awaitText(".review", verdict);
  }

  private static void save(String revision) {
    browser.find(".review button.primary").click();
    browser.awaitText(".history", revision);
  }

  private static void open(String view, String user) {
    browser.signIn(
        server.uri("local.server.port", "/policy/console?view=" + view).toString(), user);
  }
}
