package dev.bylaw.spring.console;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.ExpectedConditions;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium. It and its driver are taken from the PATH, so Selenium downloads nothing. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;
  private final WebDriverWait wait;

  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-first-run",
                "--disable-quic");
    if (new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, Level.ALL.getName()));
    this.driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    this.wait = new WebDriverWait(driver, Duration.ofSeconds(30), Duration.ofMillis(50));
  }

  /** Opens a page as a user, through Spring Security's login form. */
  void signIn(String url, String user) {
    enter(url, user);
    find("nav a");
    driver.manage().logs().get(LogType.BROWSER);
  }

  void signOut() {
    driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
  }

  void emulate(int width, int height, String colorScheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
  }

  WebElement find(String css) {
    return wait.until(ExpectedConditions.presenceOfElementLocated(By.cssSelector(css)));
  }

  List<WebElement> all(String css) {
    return driver.findElements(By.cssSelector(css));
  }

  void awaitText(String css, String text) {
    wait.until(ExpectedConditions.textToBePresentInElementLocated(By.cssSelector(css), text));
  }

  /** Replaces what a field holds, as a user would. */
  void fill(String css, String value) {
    find(css).sendKeys(Keys.chord(Keys.CONTROL, "a"), value);
  }

  /** Signs in, and waits for nothing. */
  void enter(String url, String user) {
    signOut();
    driver.get("about:blank");
    driver.get(url);
    find("#username").sendKeys(user);
    find("#password").sendKeys("password\n");
  }

  void type(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Clicks an element, and after a pause clicks whatever has come to be in its place. */
  void clickTwice(WebElement element, Duration pause) {
    new Actions(driver).moveToElement(element).click().pause(pause).click().perform();
  }

  /** Runs a script that hands its result to its last argument. */
  Object await(String script) {
    return driver.executeAsyncScript(script);
  }

  WebElement focused() {
    return driver.switchTo().activeElement();
  }

  boolean scrollsSideways() {
    return Boolean.TRUE.equals(
        driver.executeScript(
            "const page = document.documentElement; return page.scrollWidth > page.clientWidth"));
  }

  /** What the page has logged since signing in: script errors, and whatever the CSP blocked. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Saves a picture under {@code target/screenshots}. */
  void screenshot(String name) {
    try {
      Path folder = Files.createDirectories(Path.of("target", "screenshots"));
      Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    driver.quit();
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException(program + " is not on the PATH; run .ci/browser"));
  }
}
