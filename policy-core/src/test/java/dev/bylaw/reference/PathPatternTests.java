package dev.bylaw.reference;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.load.PolicyLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.pattern.PatternParseException;

/**
 * Holds patterns to Spring's {@code PathPattern}. All of a round's patterns share one index; a
 * request names the statement that may grant it, and the variables that it must have captured.
 */
class PathPatternTests {
  private static final int PATTERNS = 25;
  private static final List<String> VARIABLES = List.of("x", "y", "z", "rest");
  private static final List<String> PATTERN_SEGMENTS =
      List.of(
          ("a a a b b A é ab a.b a+b a% * * ? a* *b a?b *.* a*b* {x} {y} {z} {x:[ab]+} {y:\\d{1,2}}"
                  + " {z:.*} {x:a|b} {x}.{y} a{z} {y}-* {x:[^.]*}.b")
              .split(" "));
  private static final List<String> PATH_SEGMENTS =
      List.of(
          ("a a a a b b b A B ab aB a.b a.b.b .b a+b a%20b a-b 7 123 %61 %2561 %C3%A9 %C3%89 é a%2Fb"
                  + " a%3Bb a;v=1 b;v=1;w=2,3 a; * %0A a%0Ab %F0%9F%98%80 ...")
              .split(" "));

  @Test
  void patternsMatchAndCaptureAsPathPatternDoes() {
    AtomicInteger matches = new AtomicInteger();
    Dice.rounds(
        Dice.CASES / 500,
        dice -> {
          List<Target.Http> patterns = dice.list(PATTERNS, PATTERNS, () -> validPattern(dice));
          List<Tree> statements =
              IntStream.range(0, PATTERNS).mapToObj(i -> statement(i, patterns.get(i))).toList();
          Tree policy = Tree.of("id", "paths").and("statements", statements);
          PolicyEngine engine =
              Format.JSON.add(new PolicyLoader(), Tree.of("policies", List.of(policy))).load();
          for (String path : dice.list(60, 60, () -> path(dice))) {
            for (int i = 0; i < PATTERNS; i++) {
              matches.addAndGet(assertAgreement(engine, i, patterns.get(i), path) ? 1 : 0);
            }
          }
        });
    assertThat(matches).hasValueGreaterThan(Dice.CASES / 10);
  }

  private static boolean assertAgreement(
      PolicyEngine engine, int index, Target.Http pattern, String path) {
    Map<String, String> captured = pattern.match(pattern.pattern(), path).orElse(null);
    Request.Builder request = Request.builder("GET", path).attribute("statement", index);
    if (captured == null) {
      request.attribute("anyVariables", true);
    } else {
      captured.forEach(request::attribute);
    }
    boolean permitted = engine.decide(PolicyPrincipal.anonymous(), request.build()).permitted();
    assertThat(permitted)
        .as("%s on %s captures %s", pattern, path, captured)
        .isEqualTo(captured != null);
    return permitted;
  }

  private static Tree statement(int index, Target.Http pattern) {
    String sameVariables =
        VARIABLES.stream()
            .filter(name -> pattern.pattern().matches(".*\\{\\*?" + name + ".*"))
            .map(name ->
                " and (request.path.var.N ?: '') == (request.attributes.N ?: '')"
                    .replace("N", name))
            .collect(joining("", "true", ""));
    return Tree.of("action", pattern.written())
        .and(
            "condition",
            "request.attributes.statement == %d and (request.attributes.anyVariables != null or %s)"
                .formatted(index, sameVariables));
  }

  private static Target.Http validPattern(Dice dice) {
    List<String> segments = new ArrayList<>(dice.list(0, 3, () -> dice.pickFrom(PATTERN_SEGMENTS)));
    if (dice.oneIn(2)) {
      segments.add(dice.oneIn(3) ? 0 : segments.size(), dice.pick("**", "{*rest}"));
    }
    if (dice.oneIn(8)) {
      segments.add("");
    }
    Target.Http pattern =
        new Target.Http(List.of(), "/" + String.join("/", segments), !dice.oneIn(4));
    try {
      pattern.match(pattern.pattern(), "/");
      return pattern;
    } catch (PatternParseException e) {
      return validPattern(dice);
    }
  }

  private static String path(Dice dice) {
    List<String> segments = dice.list(0, 4, () -> dice.pickFrom(PATH_SEGMENTS));
    return "/" + String.join("/", segments) + (!segments.isEmpty() && dice.oneIn(5) ? "/" : "");
  }
}
