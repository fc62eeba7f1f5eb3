package dev.bylaw.internal.path;

import dev.bylaw.internal.path.Segment.Kind;
import dev.bylaw.internal.support.Work;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The set of paths that a pattern matches, for comparing it with another. {@link #covers} never
 * says yes wrongly, and {@link #overlaps} never says no wrongly. A {@code #{name}} stands for a
 * value that is unknown, but the same in both patterns.
 *
 * <p>Any text is taken, since a controller may have patterns that no policy could.
 */
public final class PathShape {
  private static final Pattern PLAIN_VALUE = Pattern.compile("[^*?{}/#\\\\\\x00\\uFFFF]+");

  private final String text;
  private final PathOptions options;
  private final Segment[] segments;

  /** How many segments stand before any {@code **}. */
  private final int head;

  /** False if the segments may stand for more paths than the pattern matches. */
  private final boolean exact;

  /** Takes a pattern that starts with a slash. */
  public PathShape(String text, PathOptions options) {
    this(text, options, Segment.split(text, options));
  }

  private PathShape(String text, PathOptions options, Segment[] split) {
    this.text = text;
    this.options = options;
    this.segments = split.length > 0 ? split : new Segment[] {Segment.REST};
    this.head = (int) Arrays.stream(segments).takeWhile(it -> it.kind() != Kind.REST).count();
    this.exact = split.length > 0 && options.decode();
  }

  /** Returns the one path of these decoded segments. */
  public static PathShape literal(List<String> path) {
    Segment[] literals = path.stream().map(Segment::literal).toArray(Segment[]::new);
    return new PathShape("/" + String.join("/", path), PathOptions.DEFAULT, literals);
  }

  public String text() {
    return text;
  }

  public boolean ignoresCase() {
    return !options.caseSensitive();
  }

  public PathShape ignoringCase(boolean ignore) {
    PathOptions changed = new PathOptions(!ignore, options.separator(), options.decode());
    return new PathShape(text, changed, exact ? segments : new Segment[0]);
  }

  /** Fills the holes whose values are known, and read the same as literals. */
  PathShape with(Map<String, String> known) {
    if (known.isEmpty() || ignoresCase() || !text.contains("#{")) {
      return this;
    }
    Template template = Template.parse(text);
    return new PathShape(template.fill(i -> spell(template.names().get(i), known)), options);
  }

  private static String spell(String hole, Map<String, String> known) {
    String value = known.getOrDefault(hole, "");
    return PLAIN_VALUE.matcher(value).matches() ? value : "#{" + hole + "}";
  }

  /** Whether this surely matches every path that the other does. */
  public boolean covers(PathShape other, Work work) {
    int last = other.isOpen() && other.tail() == 0 ? other.head - 1 : other.segments.length - 1;
    boolean leavesOutSlash =
        last >= 0
            && other.segments[last].kind() != Kind.LITERAL
            && other.mayEndEmpty(last)
            && (tail() > 0 || (last < head && !isLastStar(last)));
    return isSame(other) || (!leavesOutSlash && coversNames(other, work));
  }

  /** The same, but for a path in which a wildcard takes the nothing after a trailing slash. */
  boolean coversNames(PathShape other, Work work) {
    if (isSame(other)) {
      return true;
    }
    int size = other.head;
    if (!exact
        || size < head + tail()
        || (isOpen() ? tail() > 0 && other.isOpen() : other.isOpen() || size > head)) {
      return false;
    }
    for (int i = 0; i < segments.length; i++) {
      int place = i < head ? i : i + size - segments.length;
      if (i != head && !coversSegment(i, other, other.segments[place], work)) {
        return false;
      }
    }
    return true;
  }

  private boolean coversSegment(int index, PathShape other, Segment narrow, Work work) {
    return narrow.equals(Segment.EMPTY)
        ? segments[index].equals(narrow) || isLastStar(index)
        : new SegmentPair(segments[index], ignoresCase(), narrow, other.ignoresCase(), work)
            .firstCovers();
  }

  /** Whether some path may match both. */
  public boolean overlaps(PathShape other, Work work) {
    if ((head < other.head && !isOpen()) || (other.head < head && !other.isOpen())) {
      return false;
    }
    for (int i = 0; i < Math.min(head, other.head); i++) {
      boolean atSlash = at(i).equals(Segment.EMPTY) || other.at(i).equals(Segment.EMPTY);
      if (!(atSlash ? mayEndEmpty(i) && other.mayEndEmpty(i) : pair(i, other, work).overlap())) {
        return false;
      }
    }
    return true;
  }

  /** Returns a canonical path that this matches, and if one can be found, the other too. */
  public String example(PathShape other, Work work) {
    int size = isOpen() ? Math.max(head, other.head) : head;
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < size; i++) {
      path.append('/').append(pair(i, other, work).example());
    }
    return isOpen() && other.isOpen() ? path + "/" + SegmentPair.UNLIKELY : path.toString();
  }

  public PathShape segment(int index) {
    return new PathShape("/" + at(index).written(), options);
  }

  public List<String> literalStart() {
    return Arrays.stream(segments)
        .takeWhile(it -> it.kind() == Kind.LITERAL)
        .map(Segment::text)
        .toList();
  }

  PathShape withTrailingSlash() {
    Stream<Segment> longer = Stream.concat(Arrays.stream(segments), Stream.of(Segment.EMPTY));
    return new PathShape(text + "/", options, longer.toArray(Segment[]::new));
  }

  /** The segments by which a path can be matched from its start. Nobody may change them. */
  Segment[] aligned() {
    return tail() == 0 ? segments : Arrays.copyOf(segments, head + 1);
  }

  /** Whether the {@linkplain #aligned segments} alone tell what the pattern matches. */
  boolean isModelled() {
    return exact
        && tail() == 0
        && !ignoresCase()
        && Arrays.stream(segments).noneMatch(segment -> segment.kind() == Kind.OTHER);
  }

  private boolean isSame(PathShape other) {
    return text.equals(other.text)
        && options.equals(other.options)
        && Arrays.equals(segments, other.segments);
  }

  private boolean isOpen() {
    return head < segments.length;
  }

  /** How many segments stand after the first {@code **}. */
  private int tail() {
    return Math.max(0, segments.length - head - 1);
  }

  private boolean isLastStar(int index) {
    return segments[index].kind() == Kind.STAR && index == segments.length - 1;
  }

  /** Whether a path may end in a slash just before this segment. */
  private boolean mayEndEmpty(int index) {
    return segments[index].kind() == Kind.STAR
        ? isLastStar(index)
        : segments[index].mayHaveNoText();
  }

  private Segment at(int index) {
    return index < head ? segments[index] : Segment.STAR;
  }

  private SegmentPair pair(int index, PathShape other, Work work) {
    return new SegmentPair(at(index), ignoresCase(), other.at(index), other.ignoresCase(), work);
  }
}
