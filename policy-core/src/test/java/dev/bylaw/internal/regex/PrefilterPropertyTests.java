package dev.bylaw.internal.regex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.internal.regex.RegexGenerator.Sample;
import dev.bylaw.internal.support.Work;
import dev.bylaw.reference.Dice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrefilterPropertyTests {
  private static final int REGEXES = 20;

  private int found;
  private int ruledOut;

  @Test
  void whatJavaFindsIsOfferedAndFound() {
    assertAgreement(source -> source);
  }

  @Test
  void whatJavaFindsAsWholeWordsFromTheStartIsOfferedAndFound() {
    assertAgreement(source -> "\\A(?:" + source + ")(?:(?!\\S)|(?<=\\s))");
  }

  private void assertAgreement(UnaryOperator<String> inPlainJava) {
    Dice.rounds(Dice.CASES / REGEXES, dice -> compare(dice, inPlainJava));

    assertThat(found).as("texts that match their own regex").isGreaterThan(Dice.CASES / 2);
    assertThat(ruledOut).as("regexes that were not offered").isGreaterThan(Dice.CASES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          rm\\s+-rf              ~ rm\t-rf            ~ ls -rf
          rm\\s-rf               ~ 'rm\r-rf'          ~ rm x -rf
          \\bid\\b              ~ id                 ~ ls
          (?i)drop\\s+table      ~ DROP TABLE t       ~ drop index i
          (curl|wget).*          ~ wget x             ~ ls
          (?:sudo)+(?<name>.)    ~ sudo x             ~ ls
          rm(?! -i)              ~ rm x               ~ ls -i
          a\\.b                  ~ a.b                ~ a-b
          [a-z\\]]+=key          ~ a=key              ~ a=lock
          """)
  void rulesOutATextThatLacksWhatARegexNeeds(String regex, String match, String miss) {
    Prefilter prefilter =
        new Prefilter(Map.of(0, Regex.compile(regex, false, Regex.DEFAULT_TIMEOUT_MILLIS)));
    BitSet candidates = new BitSet();

    prefilter.addCandidates(List.of(miss, "\u0080"), candidates);
    assertThat(candidates.isEmpty()).isTrue();

    prefilter.addCandidates(List.of(match), candidates);
    assertThat(candidates.get(0)).isTrue();
  }

  private void compare(Dice dice, UnaryOperator<String> inPlainJava) {
    RegexGenerator generator = new RegexGenerator(dice);
    List<Sample> samples = new ArrayList<>();
    Map<Integer, Regex> regexes = new HashMap<>();
    while (samples.size() < REGEXES) {
      Sample sample = generator.regex();
      try {
        Regex regex = Regex.compile(sample.regex(), false, Regex.DEFAULT_TIMEOUT_MILLIS);
        regexes.put(samples.size(), regex.rewritten(inPlainJava.apply(sample.regex())));
        samples.add(sample);
      } catch (IllegalArgumentException e) {
        // Java refuses it, so no policy can hold it.
      }
    }
    Prefilter prefilter = new Prefilter(regexes);
    for (int id = 0; id < REGEXES; id++) {
      Pattern pattern = Pattern.compile(inPlainJava.apply(samples.get(id).regex()));
      Regex.Search search = regexes.get(id).newSearch(new Work());
      for (String text : dice.list(8, 8, samples.get(id).text())) {
        boolean expected = pattern.matcher(text).find();
        assertThat(search.find(text))
            .as("/%s/ is found in '%s'", pattern, text)
            .isEqualTo(expected);

        BitSet candidates = new BitSet();
        prefilter.addCandidates(
            dice.oneIn(4) ? List.of("ab", text, "") : List.of(text), candidates);
        ruledOut += REGEXES - candidates.cardinality();
        if (expected) {
          found++;
          assertThat(candidates.get(id)).as("/%s/ is offered for '%s'", pattern, text).isTrue();
        }
      }
    }
  }
}
