package dev.bylaw.model;

import java.util.Set;
import java.util.TreeSet;

/**
 * One alternative of a statement's action.
 *
 * @param methods the HTTP methods, {@code HEAD} included with {@code GET}; empty for any
 * @param pattern a path pattern, which may hold {@code #{name}}; a name glob; {@code *}; or the
 *     name of a custom type
 * @param ignoresCase whether a path pattern ignores letter case
 * @param written the pattern before its placeholders were resolved, which may have put a secret in
 */
public record ActionPattern(
    Kind kind, Set<String> methods, String pattern, boolean ignoresCase, String written) {

  /** Creates an action without placeholders. */
  public ActionPattern(Kind kind, Set<String> methods, String pattern, boolean ignoresCase) {
    this(kind, methods, pattern, ignoresCase, pattern);
  }

  /** What an action covers. */
  public enum Kind {
    /** HTTP requests, by method and path. */
    HTTP,
    /** Named actions. */
    NAMED,
    /** Every request and named action. */
    ANY,
    /** Whatever an extension's matcher accepts. */
    CUSTOM
  }

  /** Returns the action as a policy would spell it. */
  @Override
  public String toString() {
    return methods.isEmpty() ? written : String.join(",", new TreeSet<>(methods)) + " " + written;
  }
}
