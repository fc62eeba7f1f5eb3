package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Word;
import java.util.List;

/**
 * As much of a step's text as is certain, in which a blank is always the gap between two arguments.
 *
 * @param rest what follows the text
 */
record KnownText(String text, Rest rest) {

  /** Stands for a blank inside an argument, and for an empty argument. */
  private static final char FILLER = '\uFFFD';

  /** Never part of the text, so that it can stand for what is not known. */
  static final char UNKNOWN = '\uFFFF';

  enum Rest {
    NOTHING,
    ANY_TEXT,
    /** The text ends in a gap, which vanishes if the expansions after it yield no word. */
    ANY_WORDS_OR_NONE
  }

  /**
   * Reads a step's words up to the first expansion.
   *
   * @param keepsTilde whether a tilde stands for itself, and not for a home folder
   */
  static KnownText of(SimpleCommand step, boolean keepsTilde) {
    List<Word> words = step.words();
    StringBuilder text = new StringBuilder(step.text().length() + 1);
    for (int index = 0; index < words.size(); index++) {
      Word word = words.get(index);
      int known = keepsTilde ? word.literalLength() : beforeTilde(word);
      if (index > 0) {
        text.append(' ');
      }
      int start = text.length();
      text.append(known == word.text().length() ? word.text() : word.text().substring(0, known));
      for (int i = 0; i < known; i++) {
        char c = word.text().charAt(i);
        if (SimpleCommand.isBlank(c) || c == UNKNOWN) {
          text.setCharAt(start + i, FILLER);
        }
      }
      if (!word.literal() || known < word.text().length()) {
        boolean vanishes =
            index > 0
                && word.mayVanish()
                && words.subList(index, words.size()).stream().allMatch(Word::mayVanish);
        return new KnownText(text.toString(), vanishes ? Rest.ANY_WORDS_OR_NONE : Rest.ANY_TEXT);
      }
      if (known == 0) {
        text.append(FILLER);
      }
    }
    return new KnownText(text.toString(), Rest.NOTHING);
  }

  /** Bash expands a tilde at the start of a word, and in one that looks like an assignment. */
  private static int beforeTilde(Word word) {
    String text = word.text();
    int known = word.literalLength();
    if (text.indexOf('~') < 0) {
      return known;
    }
    boolean assigns = false;
    for (int i = 0; i < known; i++) {
      char c = text.charAt(i);
      if (c == '~' && (i == 0 || (assigns && "=:".indexOf(text.charAt(i - 1)) >= 0))) {
        return i;
      }
      assigns |= c == '=';
    }
    return known;
  }
}
