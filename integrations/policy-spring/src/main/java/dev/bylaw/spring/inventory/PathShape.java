package dev.bylaw.spring.inventory;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.UriUtils;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import org.springframework.web.util.pattern.PatternParseException;

/**
 * A path pattern that can be compared with another pattern. Nothing is granted by it. Where the
 * answer is unclear, as with two regexes, patterns overlap and neither covers the other: a report
 * then stays silent.
 */
public final class PathShape {
  private static final Pattern HOLE = Pattern.compile("#\\{[^}]*}");
  private static final Pattern VARIABLE = Pattern.compile("\\{(?:[^{}]|\\{[^{}]*})*}|[*?]");
  private static final Pattern ANY_TEXT = Pattern.compile("\\*|\\{[^:{}]*}");
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\w-]+");

  /** Values for a variable, of which the first is unlikely to be a literal in any policy. */
  private static final List<String> FILLERS =
      List.of("907153", "7", "x", "X", "00000000-0000-4000-8000-000000000000");

  private final String text;
  private final boolean ignoresCase;
  private final List<Segment> segments = new ArrayList<>();

  /** Whether any number of further segments may follow. */
  private final boolean open;

  /** False if something stands after the {@code **}, which the segments leave out. */
  private final boolean complete;

  /** Parses a pattern of a statement, a controller or a servlet. */
  public PathShape(String text, boolean ignoresCase) {
    this.text = text.startsWith("/") ? text : "/" + text;
    this.ignoresCase = ignoresCase;
    String[] parts = this.text.substring(1).split("/", -1);
    for (String part : parts) {
      if (part.equals("**") || part.startsWith("{*")) {
        break;
      }
      segments.add(Segment.of(part, ignoresCase));
    }
    this.open = segments.size() < parts.length;
    this.complete = segments.size() >= parts.length - 1;
  }

  /** Whether some path may match both patterns. */
  boolean overlaps(PathShape other) {
    int size = segments.size();
    int otherSize = other.segments.size();
    if ((size < otherSize && !open) || (otherSize < size && !other.open)) {
      return false;
    }
    for (int i = 0; i < Math.min(size, otherSize); i++) {
      if (!segments.get(i).overlaps(other.segments.get(i), ignoresCase || other.ignoresCase)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the pattern may match a path of these decoded segments, a trailing slash aside. */
  public boolean mayMatch(List<String> path) {
    int size = segments.size() - (!open && text.endsWith("/") ? 1 : 0);
    return (open ? path.size() >= size : path.size() == size)
        && IntStream.range(0, size).allMatch(i -> at(i).matches(path.get(i), ignoresCase));
  }

  /**
   * Returns the text that the pattern asks for in a segment: its literal, or else the first of the
   * candidates that fits. Null if any text will do, or no candidate.
   */
  public @Nullable String singlesOut(int index, List<String> candidates) {
    Segment segment = at(index);
    if (segment.literal() || segment.equals(Segment.ANY)) {
      return segment.literal() ? segment.text() : null;
    }
    return candidates.stream()
        .filter(candidate -> segment.matches(candidate, ignoresCase))
        .findFirst()
        .orElse(null);
  }

  boolean ignoresCase() {
    return ignoresCase;
  }

  /** Whether this pattern surely matches every path that the other does. */
  boolean covers(PathShape other) {
    int size = segments.size();
    int otherSize = other.segments.size();
    if (!complete || otherSize < size || (!open && (other.open || otherSize > size))) {
      return false;
    }
    for (int i = 0; i < size; i++) {
      if (!segments.get(i).covers(other.segments.get(i), ignoresCase || other.ignoresCase)) {
        return false;
      }
    }
    return true;
  }

  /** Returns a path that this pattern matches, and if possible an overlapping one too, encoded. */
  String example(PathShape other) {
    int size = open ? Math.max(segments.size(), other.segments.size()) : segments.size();
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < size; i++) {
      path.append('/').append(encode(at(i).example(other.at(i))));
    }
    return open && other.open ? path + "/" + FILLERS.get(0) : path.toString();
  }

  /** The segments before the first wildcard. */
  List<String> literalStart() {
    return segments.stream().takeWhile(Segment::literal).map(Segment::text).toList();
  }

  /** Whether the pattern matches one path only. */
  boolean isLiteral() {
    return !open && segments.stream().allMatch(Segment::literal);
  }

  @Override
  public String toString() {
    return text;
  }

  private Segment at(int index) {
    return index < segments.size() ? segments.get(index) : Segment.ANY;
  }

  private static String encode(String segment) {
    return UriUtils.encode(segment, StandardCharsets.UTF_8);
  }

  /** One segment. Without a matcher, it is literal or may be any text. */
  private record Segment(String text, boolean literal, @Nullable PathPattern matcher) {
    static final Segment ANY = new Segment("*", false, null);

    static Segment of(String text, boolean ignoresCase) {
      if (ANY_TEXT.matcher(text).matches()) {
        return ANY;
      }
      if (!VARIABLE.matcher(text).find()) {
        return new Segment(text, true, null);
      }
      PathPatternParser parser = new PathPatternParser();
      parser.setCaseSensitive(!ignoresCase);
      try {
        return new Segment(text, false, parser.parse("/" + HOLE.matcher(text).replaceAll("*")));
      } catch (PatternParseException partOfARegexWithASlash) {
        return new Segment(text, false, null);
      }
    }

    boolean overlaps(Segment other, boolean ignoresCase) {
      if (other.literal) {
        return matches(other.text, ignoresCase);
      }
      return !literal || other.matches(text, ignoresCase);
    }

    boolean covers(Segment other, boolean ignoresCase) {
      if (text.contains("#{")) {
        return false;
      }
      return other.literal
          ? matches(other.text, ignoresCase)
          : equals(ANY) || text.equals(other.text);
    }

    String example(Segment other) {
      if (literal || other.literal) {
        return literal ? text : other.text;
      }
      return Stream.concat(guesses(), other.guesses())
          .filter(guess -> matches(guess, false) && other.matches(guess, false))
          .findFirst()
          .orElse(FILLERS.get(0));
    }

    /** A regex is often a choice of words, so its words are tried too. */
    private Stream<String> guesses() {
      return Stream.concat(FILLERS.stream(), NOT_A_WORD.splitAsStream(text))
          .map(filler -> VARIABLE.matcher(HOLE.matcher(text).replaceAll("*")).replaceAll(filler));
    }

    private boolean matches(String value, boolean ignoresCase) {
      if (literal) {
        return ignoresCase ? text.equalsIgnoreCase(value) : text.equals(value);
      }
      return !value.isEmpty()
          && (matcher == null || matcher.matches(PathContainer.parsePath("/" + encode(value))));
    }
  }
}
