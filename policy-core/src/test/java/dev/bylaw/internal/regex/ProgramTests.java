package dev.bylaw.internal.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bylaw.internal.support.Work;
import dev.bylaw.reference.Dice;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProgramTests {
  /** Java miscounts how far such a lookbehind reaches, and folds one capital sharp s unlike two. */
  private static final Pattern JAVAS_SLIPS =
      Pattern.compile("(?s)\\(\\?<[=!].*(?:[*+]|,}|\\\\[XR])|[ßẞ]");

  private static Regex compile(String regex, Regex.Trust trust) {
    return Regex.compile(regex, false, Regex.DEFAULT_TIMEOUT_MILLIS, trust);
  }

  @ParameterizedTest
  @EnumSource(names = {"STORED", "FORESEEN"})
  void itMatchesWhatJavaMatches(Regex.Trust trust) {
    AtomicInteger matched = new AtomicInteger();
    Dice.rounds(
        Dice.CASES,
        dice -> {
          RegexGenerator.Sample sample = new RegexGenerator(dice).regex();
          Pattern java = inJava(sample.regex());
          if (java != null && !JAVAS_SLIPS.matcher(sample.regex()).find()) {
            Regex regex = compile(sample.regex(), trust);
            dice.list(6, 6, sample.text())
                .forEach(text -> matched.addAndGet(assertAgreement(java, regex, text) ? 1 : 0));
          }
        });
    assertThat(matched).hasValueGreaterThan(Dice.CASES / 4);
  }

  /** Few letters and many loops, so that what has been tried is met again. */
  @Test
  void rememberingWhatWasTriedChangesNoAnswer() {
    Dice.rounds(
        Dice.CASES,
        dice -> {
          String source = loops(dice, 2);
          Regex regex = compile(source, Regex.Trust.STORED);
          for (int i = 0; i < 6; i++) {
            assertAgreement(
                Pattern.compile(source),
                regex,
                String.join("", dice.list(0, 6, () -> dice.pick("a", "b"))));
          }
        });
  }

  private static String loops(Dice dice, int depth) {
    Supplier<String> part =
        () ->
            (depth == 0 || dice.oneIn(2)
                    ? dice.pick("a", "b", ".")
                    : "(?:" + loops(dice, depth - 1) + dice.pick("", "|a", "|") + ")")
                + dice.pick("", "", "*", "+", "?", "*?", "+?", "{1,2}");
    return String.join("", dice.list(1, 2, part));
  }

  private static boolean assertAgreement(Pattern java, Regex regex, String text) {
    boolean whole = java.matcher(text).matches();
    boolean pairs = text.codePoints().anyMatch(Character::isSupplementaryCodePoint);
    // Java may begin a search or a lookbehind between the two halves of a character.
    if (!pairs || !java.pattern().contains("(?<")) {
      assertThat(regex.matches(text, new Work()))
          .as("/%s/ matches '%s'", java, text)
          .isEqualTo(whole);
    }
    if (!pairs) {
      assertThat(regex.newSearch(new Work()).find(text))
          .as("/%s/ is found in '%s'", java, text)
          .isEqualTo(java.matcher(text).find());
    }
    return whole;
  }

  private static @Nullable Pattern inJava(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      return null;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRegexThatReadsNothingIsChargedToo(Regex.Trust trust) {
    for (String idle :
        List.of(
            "(?:|)".repeat(40) + "(?!)",
            "^?".repeat(60) + "a",
            "(?:(?:|){30}){30}a",
            "(?=)?".repeat(60) + "a")) {
      Regex regex = compile(idle, trust);

      Throwable thrown = catchThrowable(() -> assertThat(regex.matches("", new Work())).isFalse());

      assertThat(thrown == null || thrown instanceof Work.Spent).as(idle).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource
  void theAnswerDoesNotDependOnTheStack(Regex.Trust trust) throws InterruptedException {
    Regex regex = compile("(/|[a-z])*", trust);
    List<Boolean> answers = new CopyOnWriteArrayList<>();
    Runnable work =
        () ->
            Stream.of(100, 4_000, 50_000)
                .forEach(n -> answers.add(regex.matches("a".repeat(n), new Work())));

    Thread small = new Thread(null, work, "small", 160 << 10);
    small.start();
    small.join();

    assertThat(answers).containsExactly(true, true, true);
    assertThatThrownBy(() -> regex.matches("a".repeat(200_000), new Work()))
        .hasMessageEndingWith("ran past its budget");
  }

  @Test
  void aSearchTellsWhetherMoreTextCouldChangeIt() {
    Regex.Search search = compile("git (log|diff)\\b", Regex.Trust.STORED).newSearch(new Work());

    assertThat(search.find("git log") && search.hitEnd()).isTrue();
    assertThat(search.find("git log -3") && !search.hitEnd()).isTrue();
  }
}
