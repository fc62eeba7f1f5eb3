package dev.bylaw.internal.path;

import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.List;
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
    int start = 0;
    int depth = 0;
    for (int i = 0; i <= pattern.length(); i++) {
      char c = i < pattern.length() ? pattern.charAt(i) : options.separator();
      if (c == '\\' && depth > 0) {
        i++;
      } else if (c == '{' || c == '}') {
        depth += c == '{' ? 1 : -1;
      } else if (c == options.separator() && depth == 0) {
        add(pattern.substring(start, i), !options.caseSensitive());
        start = i + 1;
      }
    }
  }

  private void add(String segment, boolean ignoreCase) {
    Segment.Kind kind = Segment.of(segment, List.of()).kind();
    if (kind != Segment.Kind.GLOB && kind != Segment.Kind.OTHER) {
      return;
    }
    segments.add(
        Regex.compile(
            "(?s)" + regexOf(segment),
            ignoreCase,
            Regex.DEFAULT_TIMEOUT_MILLIS,
            Regex.Trust.FORESEEN));
  }

  private static String regexOf(String segment) {
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < segment.length(); i++) {
      char c = segment.charAt(i);
      if (c == '{') {
        int end = endOfVariable(segment, i);
        int colon = segment.indexOf(':', i);
        regex.append(
            colon > 0 && colon < end ? "(" + segment.substring(colon + 1, end) + ")" : "(.*)");
        i = end;
      } else {
        regex.append(
            c == '?'
                ? "."
                : c == '*' ? ".*" : Character.isLetterOrDigit(c) || c > 127 ? "" + c : "\\" + c);
      }
    }
    return regex.toString();
  }

  private static int endOfVariable(String segment, int start) {
    int depth = 0;
    int i = start;
    do {
      char c = segment.charAt(i);
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      i += c == '\\' ? 2 : 1;
    } while (depth > 0);
    return i - 1;
  }

  /** Tries every regex on every segment, so it need not know which of them Spring would pair. */
  void pay(PathContainer path, Work work) {
    work.spend(32L * path.elements().size());
    for (Regex regex : segments) {
      for (PathContainer.Element element : path.elements()) {
        regex.matches(
            element instanceof PathContainer.PathSegment segment ? segment.valueToMatch() : "",
            work);
      }
    }
  }
}
