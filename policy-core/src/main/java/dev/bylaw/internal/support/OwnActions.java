package dev.bylaw.internal.support;

import java.util.List;

/** The actions that Bylaw itself checks. No wildcard grants them by accident. */
public final class OwnActions {
  private static final List<String> PREFIXES = List.of("approval:", "console:", "mcp:");

  public static final List<String> GLOBS = PREFIXES.stream().map(prefix -> prefix + "*").toList();

  private OwnActions() {}

  /** Whether an action's name, or a glob of names, starts with one of Bylaw's own prefixes. */
  public static boolean isOwn(String name) {
    for (int i = 0; i < PREFIXES.size(); i++) {
      if (name.startsWith(PREFIXES.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** Whether an allow of this glob covers the name. */
  public static boolean grants(String glob, String name) {
    return Glob.matches(glob, name) && (!isOwn(name) || isOwn(glob));
  }
}
