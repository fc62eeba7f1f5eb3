package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.suite.CaseResult;
import dev.bylaw.suite.SuiteRunner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.FileSystemResource;

/** What the manual shows works as it stands. */
class DocsTests {
  private static final Pattern YAML = Pattern.compile("(?s)```yaml\n(.*?)```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
      return Stream.concat(
              Stream.of(Path.of("../README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  private static String read(Path page) {
    return PolicySource.read(new FileSystemResource(page)).text();
  }

  @TestFactory
  Stream<DynamicTest> everyYamlExampleLoads() throws IOException {
    return pages().stream()
        .flatMap(page ->
            YAML.matcher(read(page))
                .results()
                .map(block ->
                    dynamicTest(page + " at " + block.start(), () -> check(block.group(1)))));
  }

  private static void check(String yaml) {
    if (Pattern.compile("(?m)^cases:").matcher(yaml).find()) {
      // A suite without policies of its own is for the reader's application, and is only read.
      boolean whole = Pattern.compile("(?m)^policy:").matcher(yaml).find();
      List<CaseResult> results =
          new SuiteRunner().run(new ByteArrayResource(yaml.getBytes(StandardCharsets.UTF_8)));
      assertThat(results).isNotEmpty().allMatch(result -> result.passed() || !whole);
      return;
    }
    PolicySource source = new PolicySource("example.yml", yaml);
    PolicyLoader loader =
        Pattern.compile("(?m)^(id|policies|tools):").matcher(yaml).find()
            ? new PolicyLoader().add(source)
            : new PolicyLoader().configuration(source, Integer.MAX_VALUE);
    if (yaml.contains("blocklist-")) {
      loader.add(Path.of("src/main/resources/bylaw/shell-blocklist.yml"));
    }
    assertThat(loader.sandbox(InstantSource.system()).load().policies().warnings()).isEmpty();
  }

  @Test
  void everyLinkLeadsToAPageAndAHeading() throws IOException {
    for (Path page : pages()) {
      for (Matcher link = LINK.matcher(read(page)); link.find(); ) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("a link in %s", page).exists();
        if (link.group(2) != null) {
          assertThat(
                  read(target).lines().filter(line -> line.startsWith("#")).map(DocsTests::anchor))
              .as("a link in %s", page)
              .contains(link.group(2));
        }
      }
    }
  }

  private static String anchor(String heading) {
    return heading.replaceAll("[^\\w -]", "").strip().replace(' ', '-').toLowerCase(Locale.ROOT);
  }
}
