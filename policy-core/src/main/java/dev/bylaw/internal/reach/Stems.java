package dev.bylaw.internal.reach;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Tells in one pass over a line that it spells none of some names, as most lines do, so that its
 * paths need not be worked out. It may say yes too often, but never no.
 */
final class Stems {
  /** After these, the rest of a name may be spelt elsewhere or in another way. */
  private static final String INTERRUPTIONS = "*?[{},$`('\"\\+@!";

  /** By their first character, the names up to their first wildcard. */
  private final String[] @Nullable [] byInitial = new String[128][];

  private Stems() {}

  /** Null if a path can meet the patterns without spelling one. */
  static @Nullable Stems of(List<PathPattern> patterns) {
    Stems stems = new Stems();
    for (PathPattern pattern : patterns) {
      String stem = pattern.floats() ? pattern.names().getFirst().split("\\*", -1)[0] : "";
      if (!pattern.excepts() && !stems.add(stem.toLowerCase(Locale.ROOT))) {
        return null;
      }
    }
    return patterns.isEmpty() ? null : stems;
  }

  private boolean add(String stem) {
    if (!stem.matches("[\\w.-]+")) {
      return false;
    }
    String[] earlier = byInitial[stem.charAt(0)];
    List<String> all = new ArrayList<>(earlier == null ? List.of() : List.of(earlier));
    all.add(stem);
    byInitial[stem.charAt(0)] = all.toArray(String[]::new);
    return true;
  }

  boolean mayBeIn(List<String> texts) {
    for (String text : texts) {
      for (int i = 0; i < text.length(); i++) {
        char c = text.charAt(i);
        if (c >= byInitial.length || startsAt(text, i, byInitial[lower(c)])) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean startsAt(String text, int start, String @Nullable [] stems) {
    for (int s = 0; stems != null && s < stems.length; s++) {
      String stem = stems[s];
      int length = 1;
      while (length < stem.length()
          && start + length < text.length()
          && lower(text.charAt(start + length)) == stem.charAt(length)) {
        length++;
      }
      if (length == stem.length() || isInterrupted(text, start, start + length)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInterrupted(String text, int start, int end) {
    boolean withinWord =
        start > 0
            && Character.isLetter(text.charAt(start))
            && Character.isLetter(text.charAt(start - 1));
    return !withinWord && end < text.length() && INTERRUPTIONS.indexOf(text.charAt(end)) >= 0;
  }

  private static char lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char) (c + 'a' - 'A') : c;
  }
}
