package dev.bylaw.internal.reach;

import dev.bylaw.internal.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands plain lists in braces, as in <code>mkdir src/{main,test}</code>. */
final class Braces {
  private static final int MAX_WORDS = 64;
  private static final int MAX_LENGTH = 512;
  private static final Pattern LIST = Pattern.compile("[^{}]*+\\{([^{},]*+,[^{}]*+)}");

  private Braces() {}

  /** The words that it yields, or else itself. */
  static List<Word> expand(Word word) {
    List<String> texts = new ArrayList<>();
    return word.hasOnlyBraces() && word.text().length() <= MAX_LENGTH && expand(word.text(), texts)
        ? texts.stream().map(word::alternative).toList()
        : List.of(word);
  }

  /** What the braces in a text would yield, if none were quoted. */
  static List<String> guess(String text) {
    List<String> texts = new ArrayList<>();
    return text.length() <= MAX_LENGTH && expand(text, texts) ? texts : List.of(text);
  }

  private static boolean expand(String text, List<String> into) {
    Matcher list = LIST.matcher(text);
    if (!list.lookingAt()) {
      into.add(text);
      return text.indexOf('{') < 0 && into.size() <= MAX_WORDS;
    }
    for (String item : list.group(1).split(",", -1)) {
      if (!expand(text.substring(0, list.start(1) - 1) + item + text.substring(list.end()), into)) {
        return false;
      }
    }
    return true;
  }
}
