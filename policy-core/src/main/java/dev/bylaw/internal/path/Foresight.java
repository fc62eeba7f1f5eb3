package dev.bylaw.internal.path;

import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.server.PathContainer;

/**
 * Pays for a match of Spring's before it starts. Spring turns a segment with a wildcard or a
 * constrained variable into a regex, and runs that without any bound. So the same regex is run here
 * first, step for step within the budget, and Spring is asked only about what has come to an end.
 */
final class Foresight {

  private final List<Regex> segments = new ArrayList<>();

  /** Takes a valid pattern, in which the holes are variables. */
  Foresight(String pattern, PathOptions options) {
    StringBuilder segment = new StringBuilder();
    for (String token : Segment.tokens(pattern + options.separator())) {
      if (token.charAt(0) == options.separator()) {
        add(segment.toString(), !options.caseSensitive());
        segment.setLength(0);
      } else {
        segment.append(token);
      }
    }
  }

  private void add(String segment, boolean ignoreCase) {
    Segment.Kind kind = Segment.of(segment, List.of()).kind();
    if (kind != Segment.Kind.GLOB && kind != Segment.Kind.OTHER) {
      return;
    }
    Stream<String> parts = Segment.tokens(segment).stream().map(Foresight::regexOf);
    String regex = parts.collect(Collectors.joining("", "(?s)", ""));
    segments.add(
        Regex.compile(regex, ignoreCase, Regex.DEFAULT_TIMEOUT_MILLIS, Regex.Trust.FORESEEN));
  }

  private static String regexOf(String token) {
    char c = token.charAt(0);
    int colon = token.indexOf(':');
    return switch (c) {
      case '{' -> colon > 0 ? "(" + token.substring(colon + 1, token.length() - 1) + ")" : "(.*)";
      case '?' -> ".";
      case '*' -> ".*";
      default -> Character.isLetterOrDigit(c) || c > 127 ? token : "\\" + c;
    };
  }

  /** Tries every regex on every segment, so it need not know which of them Spring would pair. */
  void pay(PathContainer path, Work work) {
    work.spend(32L * path.elements().size());
    for (Regex regex : segments) {
      for (PathContainer.Element element : path.elements()) {
        String text = element instanceof PathContainer.PathSegment it ? it.valueToMatch() : "";
        regex.matches(text, work);
      }
    }
  }
}
