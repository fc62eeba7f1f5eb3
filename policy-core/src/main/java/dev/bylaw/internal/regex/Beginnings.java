package dev.bylaw.internal.regex;

import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the places where a match could begin, by its first few characters. Left to itself,
 * java.util.regex tries every place, which for a leading {@code \b} costs ten times as much.
 */
final class Beginnings {
  private static final int LONGEST = 6;

  /** For each ASCII character, the offsets within a beginning at which it can stand, as bits. */
  private final byte[] offsets = new byte[128];

  private final int length;
  private final boolean anchored;

  private Beginnings(Set<String> literals, int length, boolean anchored) {
    this.length = length;
    this.anchored = anchored;
    for (char c = 0; c < offsets.length; c++) {
      for (String literal : literals) {
        for (int i = 0; i < length; i++) {
          offsets[c] |= (byte) (literal.charAt(i) == Part.fold(c) ? 1 << i : 0);
        }
      }
    }
  }

  /** Null if too little is known of how matches begin. */
  static @Nullable Beginnings of(Part regex) {
    String start = String.valueOf(Part.START);
    boolean anchored = regex.beginnings().stream().allMatch(literal -> literal.startsWith(start));
    Set<String> literals =
        regex.beginnings().stream().map(it -> it.replace(start, "")).collect(Collectors.toSet());
    int length = Math.min(LONGEST, literals.stream().mapToInt(String::length).min().orElse(0));
    return length == 0 ? null : new Beginnings(literals, length, anchored);
  }

  /** The first possible place from an index on, or -1. It is the shift-and algorithm. */
  int next(String text, int from) {
    int end = anchored ? Math.min(length, text.length()) : text.length();
    int state = 0;
    for (int i = from; i < end; i++) {
      char c = text.charAt(i);
      state = c < 128 ? (state << 1 | 1) & offsets[c] : 0;
      if (state >> (length - 1) != 0) {
        return i - length + 1;
      }
    }
    return -1;
  }
}
