package dev.bylaw.load;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static dev.bylaw.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each stated limit is refused by name, and what is just within it works. */
class LimitTests {
  private static String when(String condition) {
    return "id: p\nstatements:\n  - action: a\n    condition: " + condition;
  }

  private static void assertRefused(String yaml, String limit) {
    assertThat(errors(yaml)).singleElement().asString().contains(limit).hasSizeLessThan(400);
  }

  private static boolean allows(String condition) {
    return load(when(condition)).decide(ANONYMOUS, new Action("a", null)).permitted();
  }

  @Test
  void aFileIsAtMost64Megabytes(@TempDir Path folder) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(folder.resolve("p.yml").toFile(), "rw")) {
      file.setLength((64 << 20) + 1);
    }

    assertThat(errors(new PolicyLoader().add(folder)))
        .singleElement()
        .asString()
        .endsWith("the limit of 64 MB");
  }

  @Test
  void aliasesCountAsWhatTheyExpandTo() {
    StringBuilder yaml = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 60; i++) {
      yaml.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }

    assertRefused(yaml.toString(), "64 MB once its aliases are expanded");
    assertThatThrownBy(() ->
            load("id: p")
                .withCeiling(TenantBounds.of(List.of("*"), List.of()))
                .compile("t", List.of(new PolicySource("s", yaml.toString()))))
        .hasMessageContaining("256 KB");
  }

  @Test
  void aConditionHasAtMost32Levels() {
    assertThat(allows("{bool: {and: [".repeat(32) + "true" + "]}}".repeat(32))).isTrue();
    assertThat(allows("not (".repeat(32) + "true" + ")".repeat(32))).isTrue();
    assertThat(allows("false or ".repeat(400) + "true")).isTrue();

    assertRefused(when("{bool: {and: [".repeat(33) + "true" + "]}}".repeat(33)), "32 levels");
    assertRefused(when("(".repeat(33) + "true" + ")".repeat(33)), "32 levels");
    assertRefused(when("'" + "!".repeat(3_990) + "true'"), "32 levels");
    assertRefused(when("[".repeat(100_000)), "32 levels");
    assertThat(errors(new PolicyLoader().add(new PolicySource("p.json", "[".repeat(100_000)))))
        .singleElement()
        .asString()
        .contains("32 levels");
  }

  @Test
  void expressionsRegexesPatternsAndLinesHaveALength() {
    assertThat(allows("tenantId != '" + "a".repeat(3_986) + "'")).isTrue();
    assertThat(allows("not (tenantId matches '" + "a".repeat(1_000) + "')")).isTrue();

    assertRefused(when("tenantId != '" + "a".repeat(3_987) + "'"), "4,000 characters");
    assertRefused(when("tenantId matches '" + "a".repeat(1_001) + "'"), "1,000 characters");
    assertRefused("{id: p, statements: {action: " + "/a".repeat(501) + "}}", "1,000 characters");
    assertRefused("id: " + "a".repeat(2 << 20), "2 MB");
  }

  @Test
  void aCommandHasAtMostOneMegabyteAnd32Levels() {
    PolicyEngine engine =
        load("{id: p, rules: {id: r, action: deny, match: {commandPattern: rm -rf}}}");

    assertThat(engine.decide(ANONYMOUS, tool("exec").withCommand("a".repeat(1 << 20))).permitted())
        .isTrue();
    assertThat(
            engine.decide(ANONYMOUS, tool("exec").withCommand("a".repeat((1 << 20) + 1))).reason())
        .contains("1 MB");
    assertThat(
            engine
                .decide(
                    ANONYMOUS,
                    tool("exec").withCommand("echo $(".repeat(40) + "ls" + ")".repeat(40)))
                .reason())
        .contains("32 levels");
  }

  @Test
  void aRegexPastItsBudgetOrStackIsUndecided() {
    for (String regex : List.of("(.*a){25}", "(a|b)*", "(?:|)".repeat(40) + "(?!)")) {
      PolicyEngine engine = load(when("resource.text matches '" + regex + "'"));

      Decision decision =
          engine.decide(ANONYMOUS, new Action("a", Map.of("text", "a".repeat(100_000) + "!")));

      assertThat(decision.cause()).endsWith("ran past its budget");
    }
  }

  @Test
  void smallPoliciesAndNamesCannotCauseLongWork() {
    String nested = "{1,2,3,4,5,6}.contains(".repeat(15) + "principal.id" + ")".repeat(15);
    PolicyEngine globs =
        load("{id: p, rules: {id: r, action: deny, match: {toolName: '*_*_*_*_*_*_x'}}}");
    PolicyEngine paths = load("{id: p, statements: {action: '/{x:(?:a|b)+}'}}");
    String dotted =
        "policy.policies: " + ("[{" + "a.".repeat(120) + "a: ").repeat(55) + "a" + "}]".repeat(55);

    assertThat(allows("'" + nested + "'")).isFalse();
    assertThat(globs.decide(ANONYMOUS, tool("_".repeat(5_000))).permitted()).isTrue();
    assertThat(paths.decide(ANONYMOUS, Request.of("GET", "/" + "a".repeat(100_000))).permitted())
        .isFalse();
    assertThat(errors(new PolicyLoader().configuration(new PolicySource("a.yml", dotted), 1)))
        .singleElement()
        .asString()
        .contains("too deep");
  }

  @Test
  void onlyAThousandErrorsAreListed() {
    assertThat(errors("id: p\nstatements:\n" + "  - action: DELETE\n".repeat(5_000)))
        .hasSize(1_001)
        .last()
        .asString()
        .contains("the rest are not listed");
  }
}
