package dev.bylaw.analysis;

import dev.bylaw.internal.support.Glob;

/** The patterns by which policies name actions and tools, in which {@code *} is any text. */
public final class NamePatterns {
  private NamePatterns() {}

  /** Whether a pattern matches a name, letter case included. */
  public static boolean matches(String pattern, String name) {
    return Glob.matches(pattern, name);
  }
}
