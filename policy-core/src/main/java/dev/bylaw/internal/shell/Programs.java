package dev.bylaw.internal.shell;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table of programs.
 *
 * @param entries by {@link ProgramName}
 */
public record Programs(Map<String, Program> entries) {

  /** The entry for a {@link ProgramName}. A version may follow it, as in {@code python3.12}. */
  public @Nullable Program named(String name) {
    Program program = entries.get(name);
    int end = name.length();
    while (program == null && end > 0 && isOfVersion(name.charAt(end - 1))) {
      end--;
    }
    if (end == name.length()) {
      return program;
    }
    // A wrapper's namesake is some other program, whose arguments need no grant.
    Program versioned = entries.get(name.substring(0, end));
    return versioned == null || versioned.is(Trait.WRAPS) ? null : versioned;
  }

  private static boolean isOfVersion(char c) {
    return Cursor.isDigit(c) || c == '.';
  }
}
