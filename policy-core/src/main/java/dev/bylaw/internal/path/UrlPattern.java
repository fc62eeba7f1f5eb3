package dev.bylaw.internal.path;

import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An action's path pattern, which means exactly what Spring's {@code PathPattern} means. The usual
 * kinds of segment are matched here; the rest go to Spring.
 *
 * <p>A <em>broad</em> match is the one that a deny uses: it errs towards matching.
 */
public final class UrlPattern {
  private static final int MAX_LENGTH = 1_000;

  /** The star of a filled segment: the one character that no segment or value can hold. */
  private static final char ANY_TEXT = '/';

  private final PathShape shape;
  private final Segment[] segments;
  private final List<String> holes;
  private final PathOptions options;
  private final @Nullable SpringPattern spring;
  private volatile @Nullable UrlPattern inAnyCase;

  /** Throws IllegalArgumentException with a message for the author if the pattern is not valid. */
  public UrlPattern(String text, PathOptions options) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "the pattern is longer than the limit of 1,000 characters");
    }
    SpringPattern parsed = new SpringPattern(text, options);
    if (CanonicalPath.isAmbiguous(Template.parse(text).fill(i -> Segment.HOLE))) {
      throw new IllegalArgumentException(
          "the pattern "
              + Messages.quote(text)
              + " can never match, because paths with // or a . or .. segment are always denied");
    }
    this.shape = new PathShape(text, options);
    this.segments = shape.aligned();
    this.holes = parsed.holes();
    this.options = options;
    this.spring = shape.isModelled() ? null : parsed;
  }

  /** The names in the pattern's {@code #{name}} holes. */
  public List<String> holes() {
    return holes;
  }

  public PathOptions options() {
    return options;
  }

  /** The segments up to any {@code **}. */
  public List<Segment> segments() {
    return List.of(segments);
  }

  /** Whether the segments alone tell what the pattern matches. */
  public boolean isModelled() {
    return spring == null;
  }

  public boolean ignoresCase() {
    return !options.caseSensitive();
  }

  /** The same pattern for a server that routes without regard to letter case. */
  public UrlPattern ignoringCase() {
    UrlPattern pattern = ignoresCase() ? this : inAnyCase;
    if (pattern == null) {
      pattern = new UrlPattern(shape.text(), options.ignoringCase());
      inAnyCase = pattern;
    }
    return pattern;
  }

  /** Whether a {@link PathTree} offers this pattern only for the paths that it matches. */
  public boolean isExactInTree() {
    return spring == null
        && holes.isEmpty()
        && Arrays.stream(segments).noneMatch(segment -> segment.kind() == Segment.Kind.GLOB);
  }

  public boolean captures(String variable) {
    return spring != null
        ? spring.captures(variable)
        : Arrays.stream(segments).anyMatch(segment -> captures(segment, variable));
  }

  private static boolean captures(Segment segment, String variable) {
    return (segment.kind() == Segment.Kind.VARIABLE || segment.kind() == Segment.Kind.REST)
        && segment.text().equals(variable);
  }

  /**
   * Whether the pattern matches a request.
   *
   * @param raw the path as sent, which counts only when the options turn decoding off
   * @param values the text of each hole; null for any text
   */
  public boolean matches(String canonical, String raw, @Nullable String[] values, boolean broad) {
    return matchesExactly(canonical, raw, values, broad)
        || (broad
            && hasTrailingSlash(canonical)
            && matchesExactly(withoutTrailingSlash(canonical), raw, values, true));
  }

  /** Pays for {@link #matches} or {@link #variable} in advance, where its author is not trusted. */
  public void foresee(String canonical, String raw, @Nullable String[] values, Work work) {
    if (spring == null) {
      long filled =
          shape.text().length()
              + Arrays.stream(values).mapToLong(it -> it == null ? 0 : it.length()).sum();
      boolean searches = Arrays.stream(segments).anyMatch(it -> it.kind() == Segment.Kind.GLOB);
      work.spend(searches ? filled * canonical.length() : filled + canonical.length());
      return;
    }
    spring.foresee(CanonicalPath.encoded(canonical), true, values, work);
    if (!options.decode()) {
      spring.foresee(raw, false, values, work);
    }
  }

  private boolean matchesExactly(
      String path, String raw, @Nullable String[] values, boolean broad) {
    if (spring == null) {
      return matchesSegments(path, values);
    }
    // Handlers are found by the decoded path, so the raw one can only narrow what is allowed.
    return spring.matches(CanonicalPath.encoded(path), true, values, broad)
        && (options.decode() || broad || spring.matches(raw, false, values, false));
  }

  private boolean matchesSegments(String path, @Nullable String[] values) {
    int slash = 0;
    int hole = 0;
    for (int i = 0; i < segments.length; i++) {
      Segment segment = segments[i];
      if (segment.kind() == Segment.Kind.REST) {
        return true;
      }
      if (slash == path.length()) {
        return false;
      }
      int start = slash + 1;
      slash = endOfSegment(path, start);
      boolean matches =
          switch (segment.kind()) {
            case LITERAL -> isAt(segment.text(), path, start, slash);
            case HOLE -> {
              String value = values[hole++];
              yield value == null
                  ? slash > start
                  : isAt(CanonicalPath.asSegment(value), path, start, slash);
            }
            case GLOB -> {
              StringBuilder glob = new StringBuilder();
              hole = fill(segment.text(), values, hole, glob);
              yield slash > start
                  && Glob.matches(glob.toString(), path.substring(start, slash), ANY_TEXT);
            }
            case STAR -> slash > start || i == segments.length - 1;
            default -> slash > start;
          };
      if (!matches) {
        return false;
      }
    }
    return slash == path.length();
  }

  /** Spells a segment with its holes filled, and returns the index of the next segment's first. */
  private static int fill(
      String segment, @Nullable String[] values, int firstHole, StringBuilder glob) {
    int hole = firstHole;
    for (int i = 0; i < segment.length(); i++) {
      char c = segment.charAt(i);
      if (c == Segment.HOLE.charAt(0)) {
        String value = values[hole++];
        glob.append(value == null ? ANY_TEXT : CanonicalPath.asSegment(value));
      } else {
        glob.append(c == '*' ? ANY_TEXT : c);
      }
    }
    return hole;
  }

  /** The value of a captured variable, for a path that {@link #matches}. */
  public @Nullable String variable(String name, String canonical, @Nullable String[] values) {
    if (spring != null) {
      String value = spring.variable(name, CanonicalPath.encoded(canonical), values);
      return value != null || !hasTrailingSlash(canonical)
          ? value
          : spring.variable(name, CanonicalPath.encoded(withoutTrailingSlash(canonical)), values);
    }
    int slash = 0;
    for (Segment segment : segments) {
      boolean rest = segment.kind() == Segment.Kind.REST;
      int end = rest ? canonical.length() : endOfSegment(canonical, slash + 1);
      if (captures(segment, name)) {
        return CanonicalPath.decoded(canonical.substring(rest ? slash : slash + 1, end));
      }
      slash = end;
    }
    return null;
  }

  /**
   * Whether this surely matches every path that the other does. An author takes {@code *} and
   * {@code {id}} for the same, so the nothing after a trailing slash, which only one of them takes,
   * is left aside. Nothing is granted by the answer.
   *
   * @param known the values of those holes that are known, by name
   */
  public boolean includes(UrlPattern other, Map<String, String> known, Work work) {
    return shape.with(known).coversNames(other.shape.with(known), work);
  }

  /** Whether this, in a broad match, may match a path that the other does. */
  public boolean overlaps(UrlPattern other, Work work) {
    return shape.overlaps(other.shape, work)
        || shape.withTrailingSlash().overlaps(other.shape, work);
  }

  /** A canonical path for which a {@link PathTree} offers every pattern that includes this one. */
  public String example(Work work) {
    return shape.example(shape, work);
  }

  /** The places in a {@link PathTree} that together cover every path that this may match. */
  List<List<Segment>> routes(boolean broad) {
    List<Segment> route = List.of(segments);
    List<List<Segment>> routes = new ArrayList<>(List.of(route));
    for (int i = 0; i < segments.length; i++) {
      boolean last = i == segments.length - 1;
      if (segments[i].mayBeEmpty() && (last || segments[i].kind() == Segment.Kind.OTHER)) {
        routes.add(withTrailingSlash(route.subList(0, i)));
      }
    }
    if (broad && segments[segments.length - 1].kind() != Segment.Kind.REST) {
      routes.add(withTrailingSlash(route));
    }
    return routes;
  }

  private static List<Segment> withTrailingSlash(List<Segment> route) {
    return Stream.concat(route.stream(), Stream.of(Segment.EMPTY)).toList();
  }

  private static boolean hasTrailingSlash(String path) {
    return path.length() > 1 && path.charAt(path.length() - 1) == '/';
  }

  private static String withoutTrailingSlash(String path) {
    return path.substring(0, path.length() - 1);
  }

  static int endOfSegment(String path, int start) {
    int slash = path.indexOf('/', start);
    return slash < 0 ? path.length() : slash;
  }

  static boolean isAt(String text, String path, int start, int end) {
    // Unlike startsWith, indexOf is vectorised; here it nearly always succeeds at once.
    return text.length() == end - start && path.indexOf(text, start) == start;
  }
}
