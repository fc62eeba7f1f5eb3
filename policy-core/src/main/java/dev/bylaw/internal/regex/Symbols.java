package dev.bylaw.internal.regex;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Matches one character of a text: a literal directly, and a class as Java says. */
final class Symbols {
  private static final byte YES = 1;
  private static final byte NO = 2;

  private final int flags;
  private final int literal;
  private final @Nullable Pattern pattern;

  /** Java's answers for ASCII. Threads may race to fill it, since all would write the same. */
  private final byte[] known;

  Symbols(Syntax.Symbol symbol) {
    String source = symbol.source();
    boolean plain = "[.\\".indexOf(source.charAt(0)) < 0;
    this.flags = symbol.flags();
    this.literal = fold(source.codePointAt(0), flags);
    this.pattern = plain ? null : Pattern.compile(source, flags);
    this.known = new byte[plain ? 0 : 128];
  }

  static int fold(int c, int flags) {
    if ((flags & Pattern.CASE_INSENSITIVE) == 0
        || (c >= 128 && (flags & Pattern.UNICODE_CASE) == 0)) {
      return c;
    }
    return Character.toLowerCase(Character.toUpperCase(c));
  }

  /** Where the character at this position ends, or -1 if it is not one of these. */
  int after(Machine machine, int at) {
    if (at >= machine.text.length()) {
      machine.hitEnd = true;
      return -1;
    }
    int c = machine.text.codePointAt(at);
    if (pattern == null) {
      return fold(c, flags) == literal ? at + Character.charCount(c) : -1;
    }
    if (c >= known.length) {
      return machine.ask(pattern, at);
    }
    if (known[c] == 0) {
      // Free of charge, or a regex's budget would depend on what it has met before.
      known[c] = pattern.matcher(Character.toString(c)).matches() ? YES : NO;
    }
    return known[c] == YES ? at + 1 : -1;
  }
}
