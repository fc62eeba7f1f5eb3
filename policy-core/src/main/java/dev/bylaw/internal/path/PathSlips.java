package dev.bylaw.internal.path;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises paths and patterns that are valid, but that no request to a handler can match. */
public final class PathSlips {
  private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");
  private static final Pattern QUERY = Pattern.compile("\\?\\w+=");

  /** A variable or a hole. A variable's regex may hold anything, and one more level of braces. */
  private static final Pattern BRACES = Pattern.compile("#?\\{(?:[^{}]++|\\{[^{}]*+})*+}");

  private PathSlips() {}

  /** What is wrong, as words that follow the quoted pattern; null if nothing is. */
  public static @Nullable String of(String pattern) {
    String text = BRACES.matcher(pattern).replaceAll("*");
    if (!text.startsWith("/") && !text.startsWith("*")) {
      return " can never match, because a path starts with /";
    }
    if (text.contains(" /") || text.contains(",/") || text.contains("|/")) {
      return " is one pattern; list several as [/a, /b]";
    }
    if (text.endsWith("$") || Stream.of("|", "[^", "\\d", "\\w").anyMatch(text::contains)) {
      return " is no regex; list several patterns, or write {name:regex} for one segment";
    }
    if (text.contains(";")) {
      return " can never match, because a path is matched without its ; parameters; leave them out";
    }
    if (text.contains("/:")) {
      return " has no variable there; write {id}, not :id";
    }
    if (QUERY.matcher(text).find()) {
      return " cannot match a query; test request.query.* in a condition";
    }
    return ESCAPE.matcher(text).find()
        ? " is matched against the decoded path; write the character, not its % escape"
        : null;
  }
}
