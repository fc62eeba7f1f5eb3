package dev.bylaw.internal.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds each comparison of generated patterns against what they match, over all short paths. */
class PathAlgebraTests {
  private static final List<String> PARTS =
      List.of(
          ("a a b ab A k a.b * * {v} {v} a* *b *a* k* a*b ? a? {v:[ab]+} {v:[^k]*} {v:a|b} {v}{w}"
                  + " {v}.{w} {v:a\\/?} #{x} #{x} #{xy} a#{x} #{x}* #{xy}* *#{x} #{x}? #{x}#{xy}")
              .split(" "));
  private static final List<String> VALUES =
      List.of("a", "b", "ab", "A", "k", "\u212A", "a.b", "aab", "a%2Fb");
  private static final List<Map<String, String>> HOLES =
      List.of(
          Map.of("x", "a", "xy", "b"), Map.of("x", "b", "xy", "ab"), Map.of("x", "", "xy", "a/b"));
  private static final List<PathOptions> OPTIONS =
      List.of(
          PathOptions.DEFAULT.ignoringCase(),
          PathOptions.DEFAULT.ignoringCase(),
          new PathOptions(true, '.', true),
          new PathOptions(true, '/', false));

  private static final List<String> PATHS = paths();
  private static final List<Sample> SAMPLES = samples(Integer.getInteger("patterns", 300));

  /** A pattern, and for each set of values of its holes, the paths that it matches. */
  private record Sample(
      String name, UrlPattern pattern, PathShape shape, List<BitSet> exact, List<BitSet> broad) {}

  @Test
  void aPatternMatchesEveryPathOfOneThatItCovers() {
    assertOfPairs(
        pair -> pair.get(0).shape.covers(pair.get(1).shape, new Work()),
        (wide, narrow) -> {
          for (int i = 0; i < HOLES.size(); i++) {
            assertThat(onlyIn(narrow.exact.get(i), wide.exact.get(i))).isEmpty();
          }
        });
  }

  @Test
  void anIncludedPatternAddsAtMostATrailingSlashThatItDoesNotSpell() {
    for (int i = 0; i < HOLES.size(); i++) {
      int values = i;
      Map<String, String> known = Map.of("x", HOLES.get(i).get("x"));
      assertOfPairs(
          pair -> pair.get(0).pattern.includes(pair.get(1).pattern, known, new Work()),
          (wide, narrow) ->
              assertThat(onlyIn(narrow.exact.get(values), wide.exact.get(values)))
                  .allMatch(path -> path.endsWith("/") && !narrow.shape.text().endsWith("/")));
    }
  }

  @Test
  void noPathMatchesTwoPatternsThatDoNotOverlap() {
    assertOfPairs(
        pair -> !pair.get(0).shape.overlaps(pair.get(1).shape, new Work()),
        (one, other) -> assertDisjoint(one.exact, other.exact));
    assertOfPairs(
        pair -> !pair.get(0).pattern.overlaps(pair.get(1).pattern, new Work()),
        (except, allow) -> assertDisjoint(except.broad, allow.exact));
  }

  @Test
  void aKnownValueIsNeverTakenForPatternSyntax() {
    UrlPattern own = new UrlPattern("/t/#{tenantId}/**", PathOptions.DEFAULT);
    UrlPattern acme = new UrlPattern("/t/acme/orders", PathOptions.DEFAULT);

    assertThat(own.includes(acme, Map.of("tenantId", "acme"), new Work())).isTrue();
    for (String id : List.of("*", "{x}", "ac?e", "acme/orders", "**", "")) {
      assertThat(own.includes(acme, Map.of("tenantId", id), new Work())).as(id).isFalse();
    }
  }

  private static void assertOfPairs(Predicate<List<Sample>> claim, BiConsumer<Sample, Sample> law) {
    int claims = 0;
    for (Sample one : SAMPLES) {
      for (Sample other : SAMPLES) {
        if (!one.name.equals(other.name) && claim.test(List.of(one, other))) {
          claims++;
          try {
            law.accept(one, other);
          } catch (AssertionError e) {
            throw new AssertionError(one.name + " against " + other.name + e.getMessage(), e);
          }
        }
      }
    }
    assertThat(claims).as("pairs of which it was claimed").isGreaterThan(1_000);
  }

  private static void assertDisjoint(List<BitSet> one, List<BitSet> other) {
    for (int i = 0; i < HOLES.size(); i++) {
      assertThat(one.get(i).intersects(other.get(i))).isFalse();
    }
  }

  private static List<String> onlyIn(BitSet some, BitSet others) {
    return some.stream().filter(i -> !others.get(i)).mapToObj(PATHS::get).toList();
  }

  private static List<String> paths() {
    List<String> paths = new ArrayList<>(List.of("/"));
    List<String> level = List.of("");
    for (int depth = 0; depth < 3; depth++) {
      List<String> values = depth < 2 ? VALUES : VALUES.subList(0, 2);
      level = level.stream().flatMap(path -> values.stream().map(it -> path + "/" + it)).toList();
      level.forEach(path -> paths.addAll(List.of(path, path + "/")));
    }
    return paths;
  }

  private static List<Sample> samples(int count) {
    Random random = new Random(Long.getLong("seed", 1));
    List<Sample> samples = new ArrayList<>();
    while (samples.size() < count) {
      String middle =
          Stream.iterate(0, i -> i + 1)
              .limit(random.nextInt(3))
              .map(i ->
                  "/" + PARTS.get(random.nextInt(PARTS.size())).replaceAll("\\{([vw])", "{$1" + i))
              .collect(Collectors.joining());
      String text =
          (random.nextInt(12) == 0 ? "/**" : "")
              + middle
              + List.of("", "", "", "/", "/**", "/{*rest}").get(random.nextInt(6));
      int choice = random.nextInt(4 * OPTIONS.size());
      PathOptions options = choice < OPTIONS.size() ? OPTIONS.get(choice) : PathOptions.DEFAULT;
      UrlPattern pattern;
      try {
        pattern = new UrlPattern(text.isEmpty() ? "/" : text, options);
      } catch (IllegalArgumentException notValid) {
        continue;
      }
      samples.add(
          new Sample(
              text + " " + options,
              pattern,
              new PathShape(text.isEmpty() ? "/" : text, options),
              matches(pattern, false),
              matches(pattern, true)));
    }
    return samples;
  }

  private static List<BitSet> matches(UrlPattern pattern, boolean broad) {
    List<BitSet> all = new ArrayList<>();
    for (Map<String, String> holes : HOLES) {
      String[] values = pattern.holes().stream().map(holes::get).toArray(String[]::new);
      BitSet matched = new BitSet();
      for (int i = 0; i < PATHS.size(); i++) {
        matched.set(
            i, pattern.matches(CanonicalPath.of(PATHS.get(i)), PATHS.get(i), values, broad));
      }
      all.add(matched);
    }
    return all;
  }
}
