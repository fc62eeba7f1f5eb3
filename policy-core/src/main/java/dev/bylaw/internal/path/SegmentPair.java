package dev.bylaw.internal.path;

import dev.bylaw.internal.path.Segment.Kind;
import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.support.Work;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.ConcurrentLruCache;

/**
 * Compares two patterns at one segment that is not empty. Either may be a tenant's, so searches are
 * paid for, and one that cannot be gives the answer that claims nothing.
 */
record SegmentPair(
    Segment first, boolean firstIgnoresCase, Segment second, boolean secondIgnoresCase, Work work) {

  /** A value for a variable that is unlikely to be a literal in any policy. */
  static final String UNLIKELY = "907153";

  private static final List<String> FILLERS =
      List.of(UNLIKELY, "7", "x", "X", "00000000-0000-4000-8000-000000000000");
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\w-]+");

  /** Requests with an API version are compared too, and must not parse a regex each. */
  private static final ConcurrentLruCache<Map.Entry<Segment, Boolean>, SpringPattern> PARSED =
      new ConcurrentLruCache<>(
          256,
          key ->
              new SpringPattern(
                  "/" + key.getKey().written(), new PathOptions(!key.getValue(), '/', true)));

  boolean firstCovers() {
    if (first.isAny()) {
      return true;
    }
    if (secondIgnoresCase && !firstIgnoresCase) {
      return false;
    }
    if (first.equals(second)) {
      return true;
    }
    // A regex and a literal do not agree on which letters differ only in case.
    if (second.kind() == Kind.LITERAL && (!secondIgnoresCase || first.kind() == Kind.LITERAL)) {
      return first.holes().isEmpty() && firstMatches(second.text(), false);
    }
    return !secondIgnoresCase && first.kind() != Kind.OTHER && globCovers();
  }

  /** Only a star matches a star, since no literal holds one; and only a hole the same hole. */
  private boolean globCovers() {
    if (first.holes().isEmpty()) {
      return globMatches(first.text(), second.glob(), false);
    }
    String[] wide = first.text().split(Segment.HOLE, -1);
    String[] narrow = second.text().split(Segment.HOLE, -1);
    return second.kind() != Kind.OTHER
        && first.holes().equals(second.holes())
        && IntStream.range(0, wide.length).allMatch(i -> globMatches(wide[i], narrow[i], false));
  }

  boolean overlap() {
    if (first.kind() == Kind.LITERAL && second.kind() != Kind.LITERAL) {
      return swapped().overlap();
    }
    if (first.kind() == Kind.OTHER && second.kind() == Kind.LITERAL) {
      return secondIgnoresCase || firstMatches(second.text(), true);
    }
    boolean fold = firstIgnoresCase || secondIgnoresCase;
    if (first.kind() == Kind.LITERAL) {
      return fold ? first.text().equalsIgnoreCase(second.text()) : first.equals(second);
    }
    if (first.isAny() || second.isAny()) {
      return true;
    }
    String one = fold ? CanonicalPath.foldCase(first.glob()) : first.glob();
    String other = fold ? CanonicalPath.foldCase(second.glob()) : second.glob();
    return second.kind() == Kind.LITERAL ? globMatches(one, other, true) : Glob.overlap(one, other);
  }

  String example() {
    if (first.kind() == Kind.LITERAL || second.kind() == Kind.LITERAL) {
      return first.kind() == Kind.LITERAL ? first.text() : second.text();
    }
    return Stream.of(first, second)
        .filter(segment -> !segment.isAny())
        .flatMap(SegmentPair::guesses)
        .filter(guess -> !guess.isEmpty())
        .filter(guess -> firstMatches(guess, true))
        .filter(guess -> swapped().firstMatches(guess, true))
        .findFirst()
        .orElseGet(() -> first.filledWith(UNLIKELY));
  }

  /** A regex is often a choice of words, so its words are tried too. */
  private static Stream<String> guesses(Segment segment) {
    return Stream.concat(FILLERS.stream(), NOT_A_WORD.splitAsStream(segment.text()))
        .map(segment::filledWith);
  }

  @SuppressWarnings("ArgumentSelectionDefectChecker")
  private SegmentPair swapped() {
    return new SegmentPair(second, secondIgnoresCase, first, firstIgnoresCase, work);
  }

  /** Whether the first matches a value, for some values of its holes. */
  private boolean firstMatches(String value, boolean inDoubt) {
    if (first.kind() == Kind.LITERAL) {
      return firstIgnoresCase ? first.text().equalsIgnoreCase(value) : first.text().equals(value);
    }
    if (first.isAny() || (first.kind() != Kind.OTHER && !firstIgnoresCase)) {
      return globMatches(first.glob(), value, inDoubt);
    }
    try {
      work.spend((long) SpringPattern.PARSING * first.text().length());
      SpringPattern pattern = PARSED.get(Map.entry(first, firstIgnoresCase));
      String path = CanonicalPath.encoded("/" + value);
      String[] anyText = new String[first.holes().size()];
      pattern.foresee(path, true, anyText, work);
      return pattern.matches(path, true, anyText, true);
    } catch (Work.Spent | IllegalArgumentException | IllegalStateException cannotTell) {
      return inDoubt;
    }
  }

  private boolean globMatches(String wide, String narrow, boolean inDoubt) {
    long steps = wide.indexOf('*') < 0 ? 0 : (long) wide.length() * narrow.length();
    if (steps > work.left()) {
      return inDoubt;
    }
    work.spend(steps);
    return Glob.matches(wide, narrow);
  }
}
