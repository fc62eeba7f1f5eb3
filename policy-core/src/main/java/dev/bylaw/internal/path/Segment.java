package dev.bylaw.internal.path;

import com.github.benmanes.caffeine.cache.Interner;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.util.StringUtils;

/**
 * One slash-separated part of a pattern.
 *
 * @param text the variable's name, if any; or else as written, with a mark for each hole
 * @param holes the names in those holes
 */
public record Segment(Kind kind, String text, List<String> holes) {
  /** Marks where a {@code #{name}} stood. */
  static final String HOLE = "\u0000";

  /** What follows a trailing slash. */
  static final Segment EMPTY = literal("");

  static final Segment STAR = new Segment(Kind.STAR, "", List.of());
  static final Segment REST = new Segment(Kind.REST, "", List.of());

  private static final Pattern VARIABLE = Pattern.compile("\\{(\\*?)([^:{}*]+)}");

  private static final Interner<Segment> SHARED = Interner.newWeakInterner();

  public enum Kind {
    LITERAL,
    /** {@code {name}}: any segment that is not empty. */
    VARIABLE,
    /** {@code *}: the same, and also the nothing after a trailing slash. */
    STAR,
    /** A {@code #{name}} that is the whole segment. */
    HOLE,
    /** Text with {@code *} or {@code #{name}} in it. */
    GLOB,
    /** {@code **} or {@code {*name}}: all that is left. */
    REST,
    /** Anything else, which only Spring can match. */
    OTHER
  }

  /** Returns a pattern's segments, or none if its slashes are not just what separates them. */
  static Segment[] split(String pattern, PathOptions options) {
    if (options.separator() != '/' || pattern.contains("\\/") || pattern.contains(HOLE)) {
      return new Segment[0];
    }
    Template template = Template.parse(pattern);
    String[] parts = template.fill(i -> HOLE).substring(1).split("/", -1);
    Segment[] segments = new Segment[parts.length];
    int hole = 0;
    for (int i = 0; i < parts.length; i++) {
      int first = hole;
      hole += StringUtils.countOccurrencesOf(parts[i], HOLE);
      // Patterns repeat few segments many times, so equal segments are one object.
      segments[i] = SHARED.intern(of(parts[i], List.copyOf(template.names().subList(first, hole))));
    }
    return segments;
  }

  static Segment literal(String value) {
    return new Segment(Kind.LITERAL, CanonicalPath.asSegment(value), List.of());
  }

  static Segment of(String text, List<String> holes) {
    if (text.equals("*") || text.equals("**")) {
      return text.length() == 1 ? STAR : REST;
    }
    if (text.indexOf('?') < 0 && text.indexOf('{') < 0 && !text.contains("**")) {
      Kind kind = text.contains("*") || text.contains(HOLE) ? Kind.GLOB : Kind.LITERAL;
      return new Segment(text.equals(HOLE) ? Kind.HOLE : kind, text, holes);
    }
    Matcher variable = VARIABLE.matcher(text);
    if (!variable.matches()) {
      return new Segment(Kind.OTHER, text, holes);
    }
    Kind kind = variable.group(1).isEmpty() ? Kind.VARIABLE : Kind.REST;
    return new Segment(kind, variable.group(2), holes);
  }

  /** Whether this matches every segment that is not empty. */
  public boolean isAny() {
    return kind == Kind.STAR || kind == Kind.VARIABLE;
  }

  String written() {
    return isAny()
        ? "*"
        : new Template(List.of(text.split(HOLE, -1)), holes).fill(i -> "#{" + holes.get(i) + "}");
  }

  /** A glob that matches all that this does. */
  String glob() {
    return switch (kind) {
      case LITERAL, GLOB -> text.replace(HOLE, "*");
      default -> "*";
    };
  }

  /** The text with a value for each wildcard, hole and variable. */
  public String filledWith(String value) {
    return isAny()
        ? value
        : tokens(text).stream()
            .map(it -> isOpen(it) || it.equals("?") ? value : it)
            .collect(Collectors.joining());
  }

  /** False if this surely asks for a character, as any variable that stands alone does. */
  boolean mayHaveNoText() {
    List<String> tokens = tokens(text);
    boolean variable = kind == Kind.VARIABLE || (tokens.size() == 1 && text.startsWith("{"));
    return !variable && tokens.stream().allMatch(Segment::isOpen);
  }

  private static boolean isOpen(String token) {
    return token.startsWith("{") || token.equals("*") || token.equals(HOLE);
  }

  /** Splits a pattern into its variables, each with its braces, and its other characters. */
  static List<String> tokens(String pattern) {
    List<String> tokens = new ArrayList<>();
    for (int start = 0, end = 0; end < pattern.length(); start = end) {
      int depth = 0;
      do {
        char c = pattern.charAt(end);
        end = Math.min(pattern.length(), end + (c == '\\' && depth > 0 ? 2 : 1));
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      } while (depth > 0 && end < pattern.length());
      tokens.add(pattern.substring(start, end));
    }
    return tokens;
  }

  /** Whether this can match the nothing after a trailing slash, as well as real segments. */
  boolean mayBeEmpty() {
    return kind == Kind.STAR || kind == Kind.HOLE || kind == Kind.OTHER;
  }

  /** Whether a variable of this name stands in this segment. */
  public boolean declares(String variable) {
    return kind == Kind.VARIABLE
        ? text.equals(variable)
        : text.contains("{" + variable + ":") || text.contains("{" + variable + "}");
  }
}
