package dev.bylaw.internal.command;

import dev.bylaw.internal.command.CommandMatcher.Match;
import dev.bylaw.internal.shell.Word;
import java.util.List;
import java.util.Objects;

/**
 * A flag of a rule's {@code command}.
 *
 * @param wordsBefore how many of the rule's words are written before it
 * @param mayCluster whether a spelling such as {@code -rf} also stands for its letters
 */
record Flag(List<String> spellings, int wordsBefore, boolean mayCluster) {

  /** Longer spellings after one dash, such as {@code -delete}, are names. */
  private static final int MAX_CLUSTER = 4;

  static boolean isFlag(String text) {
    return text.length() > 1 && text.charAt(0) == '-' && !text.equals("--");
  }

  boolean isWhole(Word argument) {
    return !argument.replaced() && spellings.contains(argument.text());
  }

  /** Searches a step's flags, in every way a program may read them. */
  Match among(GivenFlags given) {
    List<Word> words = given.candidates();
    Match best = Match.NO;
    for (String spelling : spellings) {
      best = best.or(search(spelling, given, words));
      if (best != Match.YES && isCluster(spelling) && given.synonyms(spelling) == null) {
        Match letters = Match.YES;
        for (int i = 1; i < spelling.length(); i++) {
          letters = letters.and(search("-" + spelling.charAt(i), given, words));
        }
        best = best.or(letters);
      }
    }
    return best;
  }

  private boolean isCluster(String spelling) {
    int letters = spelling.length() - 1;
    return mayCluster
        && letters > 1
        && letters <= MAX_CLUSTER
        && spelling.chars().skip(1).allMatch(Character::isLetter);
  }

  private static Match search(String spelling, GivenFlags given, List<Word> words) {
    Match best = Match.NO;
    for (String name : Objects.requireNonNullElse(given.synonyms(spelling), List.of(spelling))) {
      for (int i = 0; i < words.size() && best != Match.YES; i++) {
        best = best.or(compare(name, words.get(i)));
      }
    }
    return best;
  }

  private static Match compare(String spelling, Word argument) {
    String text = argument.text();
    int known = argument.prefixLength();
    int length = spelling.length();
    if (text.startsWith(spelling)
        && (length == text.length()
            ? !argument.replaced()
            : length < known && text.charAt(length) == '=')) {
      return Match.YES;
    }
    if (length == 2 && known > 1 && text.charAt(0) == '-' && text.charAt(1) != '-') {
      return inCluster(spelling.charAt(1), argument);
    }
    return argument.couldBecome(spelling) || abbreviates(text, spelling) ? Match.MAYBE : Match.NO;
  }

  private static Match inCluster(char letter, Word argument) {
    for (int i = 1; i < argument.prefixLength(); i++) {
      char c = argument.text().charAt(i);
      if (c == letter) {
        return Match.YES;
      }
      if (c == '=' || c == '/' || c == ' ') {
        return Match.NO;
      }
    }
    return argument.open() ? Match.MAYBE : Match.NO;
  }

  /**
   * Many programs take {@code --rec} for {@code --recursive}. But {@code --force} is a flag of its
   * own beside {@code --force-with-lease}.
   */
  private static boolean abbreviates(String text, String spelling) {
    int equals = text.indexOf('=');
    int length = equals < 0 ? text.length() : equals;
    return length > 2
        && length < spelling.length()
        && text.startsWith("--")
        && spelling.regionMatches(0, text, 0, length)
        && spelling.charAt(length) != '-'
        && spelling.charAt(length) != '=';
  }
}
