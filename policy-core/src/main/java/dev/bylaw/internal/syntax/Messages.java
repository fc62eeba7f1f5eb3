package dev.bylaw.internal.syntax;

import dev.bylaw.model.Wording;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The wording of the errors that loading finds. */
public final class Messages {
  private Messages() {}

  public static String quote(String text) {
    return Wording.quote(text);
  }

  public static String shorten(String text) {
    return Wording.shorten(text);
  }

  /** Blanks out whatever a message quotes, also where it was cut short within a quote. */
  public static String withoutQuotes(String message) {
    int first = message.indexOf('\'');
    int last = message.lastIndexOf('\'');
    boolean closed = last > first && !message.endsWith("...");
    return first < 0
        ? message
        : message.substring(0, first) + "'***" + (closed ? message.substring(last) : "'");
  }

  /** An enum constant as policies spell it. */
  public static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Says that a word is unknown, and suggests the closest known one or else lists them. */
  public static String unknown(String what, String word, Collection<String> known) {
    return suggest("unknown " + what + " " + quote(word), word, known);
  }

  /** Ends a message with the closest known word, or else with a list of them. */
  public static String suggest(String start, String word, Collection<String> known) {
    String hint = Wording.didYouMean(word, known);
    return hint.isEmpty() && !known.isEmpty() && known.size() <= 30
        ? start + "; expected one of: " + String.join(", ", known)
        : start + hint;
  }

  public static @Nullable String closest(String word, Collection<String> known) {
    return Wording.closest(word, known);
  }
}
