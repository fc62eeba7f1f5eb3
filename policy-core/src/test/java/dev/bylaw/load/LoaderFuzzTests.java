package dev.bylaw.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Policies;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

/**
 * Any text either loads and decides, or is refused with a place: never another exception. These
 * fuzz only when {@code JAZZER_FUZZ=1} is set; the seeded mutations below run in every build.
 */
class LoaderFuzzTests {
  private static final List<String> PIECES =
      List.of(
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          ":",
          ",",
          "'",
          "\"",
          "\n",
          " ",
          "- ",
          "*",
          "&a ",
          "*a",
          "<<: ",
          "!",
          "#{",
          "${",
          "~",
          ".",
          "/",
          "\\",
          "%",
          "null",
          "0",
          "-1",
          "1e9",
          "99999999999",
          "==",
          " and ",
          "?:",
          "?",
          "{}",
          "[]",
          "resource",
          "principal.roles",
          ".size()",
          "---\n");

  @FuzzTest(maxDuration = "60s")
  void anyFileLoadsOrIsRefused(byte[] bytes) {
    loadsOrIsRefused(new String(bytes, StandardCharsets.UTF_8));
  }

  @FuzzTest(maxDuration = "60s")
  void anyExpressionCompilesOrIsRefused(byte[] bytes) {
    String expression = new String(bytes, StandardCharsets.UTF_8);
    loadsOrIsRefused(
        new PolicyLoader()
            .add(PolicyBuilder.policy("p").add(PolicyBuilder.allow("a").when(expression))));
  }

  @Test
  void mutatedPoliciesLoadOrAreRefused() {
    String suites = PolicySource.read(new ClassPathResource("suites/details.yml")).text();
    List<String> policies =
        Pattern.compile("(?s)\npolicy:.*?(?=\ncases:)")
            .matcher(suites)
            .results()
            .map(policy -> policy.group())
            .toList();
    Random random = new Random(1);
    int loaded = 0;
    for (int i = 0; i < Integer.getInteger("bylaw.cases", 3_000); i++) {
      StringBuilder text = new StringBuilder(policies.get(random.nextInt(policies.size())));
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(6), PIECES.get(random.nextInt(PIECES.size())));
      }
      loaded += loadsOrIsRefused(text.toString()) ? 1 : 0;
    }
    assertThat(loaded).isPositive();
  }

  private static boolean loadsOrIsRefused(String text) {
    loadsOrIsRefused(new PolicyLoader().add(new PolicySource("p.json", text)));
    loadsOrIsRefused(
        new PolicyLoader().configuration(new PolicySource("application.yml", text), 2));
    try {
      return loadsOrIsRefused(new PolicyLoader().add(new PolicySource("p.yml", text)));
    } catch (RuntimeException e) {
      throw new AssertionError(text, e);
    }
  }

  private static boolean loadsOrIsRefused(PolicyLoader loader) {
    PolicyEngine engine;
    try {
      engine = loader.load();
    } catch (PolicyLoadException e) {
      assertThat(e.problems()).isNotEmpty();
      return false;
    }
    for (Call call :
        List.of(
            Request.of("GET", "/a/b"),
            new Action("a", Map.of("a", 1)),
            Policies.tool("exec").withCommand("ls"))) {
      assertThat(engine.explain(Policies.ANONYMOUS, call).decision()).isNotNull();
    }
    return true;
  }
}
