package dev.bylaw.model;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the messages of {@link Problem problems} share, whichever check finds them. */
public final class Wording {
  private static final int LONGEST_QUOTE = 120;
  private static final int LONGEST_WORD = 40;

  private Wording() {}

  /** Quotes what an author wrote, on one line and kept short. */
  public static String quote(String text) {
    return "'" + shorten(text) + "'";
  }

  /** Cuts long text, and escapes what would break a log line or steer a terminal. */
  public static String shorten(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < Math.min(text.length(), LONGEST_QUOTE); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        out.append("\\n");
      } else if (Character.isISOControl(c) || Character.getType(c) == Character.FORMAT) {
        out.append(String.format("\\u%04x", (int) c));
      } else {
        out.append(c);
      }
    }
    return text.length() > LONGEST_QUOTE ? out + "..." : out.toString();
  }

  /** Ends a sentence with the known word that was probably meant; empty if none is close. */
  public static String didYouMean(String word, Collection<String> known) {
    String closest = closest(word, known);
    return closest == null ? "" : "; did you mean " + quote(closest) + "?";
  }

  /** The known word that this one is probably a misspelling of. */
  public static @Nullable String closest(String word, Collection<String> known) {
    if (word.length() > LONGEST_WORD) {
      return null;
    }
    String closest = null;
    int best = Math.min(4, 2 + word.length() / 4);
    for (String candidate : known) {
      int distance = distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
      if (distance < best) {
        best = distance;
        closest = candidate;
      }
    }
    return closest;
  }

  /** Edits between two words, where swapping neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i + j;
          continue;
        }
        int replace = d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        d[i][j] = Math.min(replace, 1 + Math.min(d[i - 1][j], d[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length()][b.length()];
  }
}
