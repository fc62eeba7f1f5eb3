package dev.bylaw.internal.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code $(cat <<'END' ... END)}, which is how agents quote a text of several lines. */
final class CatDocument {
  private static final Pattern OPENING =
      Pattern.compile("\\( *+cat *+<< *+(['\"])(\\w{1,64}+)\\1 *+\\n");
  private static final Pattern CLOSING = Pattern.compile("\\n[ \\t\\n]*+\\)");

  private CatDocument() {}

  /** Steps over the parentheses and returns their text, if they hold just that. */
  static @Nullable String read(Cursor in) {
    Matcher opening = OPENING.matcher(in.text).region(in.position, in.text.length());
    if (!opening.lookingAt()) {
      return null;
    }
    String delimiter = "\n" + opening.group(2);
    int end = in.text.indexOf(delimiter, opening.end() - 1);
    Matcher closing = CLOSING.matcher(in.text);
    if (end < 0 || !closing.region(end + delimiter.length(), in.text.length()).lookingAt()) {
      return null;
    }
    in.position = closing.end();
    while (end > opening.end() && in.text.charAt(end - 1) == '\n') {
      end--;
    }
    return in.text.substring(opening.end(), Math.max(end, opening.end()));
  }
}
