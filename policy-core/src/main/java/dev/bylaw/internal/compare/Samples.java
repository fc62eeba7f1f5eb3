package dev.bylaw.internal.compare;

import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.path.CanonicalPath;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes values that stand for all others, as far as tests against some literals can tell: each
 * literal in the forms that may equal it, one from each interval between them, and the odd ones.
 */
final class Samples {
  /** Stands for null. */
  static final Object ABSENT = Optional.empty();

  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** A literal that a value is ordered against, and not equalled to. */
  record Bound(Object value) {}

  private Samples() {}

  /** For a value that is always text. */
  static List<Object> ofText(Set<Object> literals) {
    return ofAny(literals).stream()
        .filter(it -> it instanceof String text && !text.isEmpty())
        .toList();
  }

  /** For a value of any type. It is present. */
  static List<Object> ofAny(Set<Object> compared) {
    Set<Object> literals = new LinkedHashSet<>();
    compared.forEach(it -> literals.add(it instanceof Bound bound ? bound.value : it));
    Set<Object> natural = new LinkedHashSet<>(literals);
    List<BigDecimal> numbers =
        literals.stream()
            .map(Values::number)
            .filter(Objects::nonNull)
            .map(Values::decimal)
            .toList();
    List<BigDecimal> points = around(numbers);
    if (literals.stream().anyMatch(Number.class::isInstance)) {
      natural.addAll(points);
    }
    if (literals.stream().anyMatch(Boolean.class::isInstance)) {
      natural.addAll(List.of(true, false));
    }
    List<BigDecimal> spans =
        literals.stream()
            .flatMap(it -> it instanceof Duration span ? Stream.of(seconds(span)) : Stream.empty())
            .toList();
    around(spans)
        .forEach(it ->
            natural.add(
                Duration.ofSeconds(
                    it.longValue(), it.remainder(BigDecimal.ONE).movePointRight(9).longValue())));
    natural.add(other("other", literals));
    // To order, it makes no difference how a number is spelt.
    boolean onlyOrdered = compared.stream().allMatch(Bound.class::isInstance);
    for (BigDecimal point : points.isEmpty() || onlyOrdered ? List.of(BigDecimal.TEN) : points) {
      String text = point.toPlainString();
      natural.addAll(
          List.of(point, text, point.signum() < 0 ? "-0" + text.substring(1) : "0" + text));
    }
    for (Object literal : literals) {
      if (literal instanceof String text) {
        natural.addAll(inOtherCases(text));
        if (UUID_TEXT.matcher(text).matches()) {
          natural.add(UUID.fromString(text));
        }
      }
    }
    natural.addAll(List.of(true, false, "true", "false", "yes", "no", "", List.of()));
    return List.copyOf(natural);
  }

  /** For a test of how a text starts, or else ends. */
  static List<Object> ofAffixes(Set<Object> literals, boolean start) {
    Set<Object> texts = new LinkedHashSet<>();
    List<String> folded =
        literals.stream().map(it -> CanonicalPath.foldCase(it.toString())).toList();
    for (Object literal : literals) {
      String affix = literal.toString();
      String more = extended(affix, start, folded);
      texts.add(more);
      texts.addAll(inOtherCases(more));
      texts.add(affix);
    }
    texts.addAll(List.of(extended("", start, folded), "", List.of()));
    return List.copyOf(texts);
  }

  /** What a value may be in place of one. */
  static List<Object> lacking(Expr subject) {
    boolean strict =
        subject.comesFrom(Expr.Name.RESOURCE) || subject.comesFrom(Expr.Name.ARGUMENTS);
    List<Object> lacking = new ArrayList<>();
    if (strict || subject instanceof Expr.Apply) {
      lacking.add(Unknown.MISSING);
    }
    lacking.addAll(subject instanceof Expr.Name ? List.of(ABSENT) : List.of(ABSENT, Unknown.NULL));
    lacking.add(Unknown.UNDECIDED);
    return lacking;
  }

  /** The numbers, one between each two, and one beyond each end. Whole ones are preferred. */
  private static List<BigDecimal> around(List<BigDecimal> numbers) {
    NavigableSet<BigDecimal> sorted = new TreeSet<>(numbers);
    List<BigDecimal> points = new ArrayList<>(sorted);
    for (BigDecimal number : sorted) {
      BigDecimal next = sorted.higher(number);
      BigDecimal above = number.add(BigDecimal.ONE);
      points.add(
          next == null || above.compareTo(next) < 0
              ? above
              : number.add(next).divide(BigDecimal.TWO));
    }
    if (!sorted.isEmpty()) {
      points.add(sorted.first().subtract(BigDecimal.ONE));
    }
    return points;
  }

  private static BigDecimal seconds(Duration span) {
    return BigDecimal.valueOf(span.getSeconds()).add(BigDecimal.valueOf(span.getNano(), 9));
  }

  static List<String> inOtherCases(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    String lower = text.toLowerCase(Locale.ROOT);
    int half = Math.min(lower.length(), upper.length()) / 2;
    return List.of(upper, lower, lower.substring(0, half) + upper.substring(half));
  }

  /** A text like the given one that is none of the literals, in any letter case. */
  static String other(String text, Set<Object> literals) {
    return literals.stream().anyMatch(it -> text.equalsIgnoreCase(it.toString()))
        ? other(text + "1", literals)
        : text;
  }

  /** The affix with a character next to it that no longer affix has there. */
  private static String extended(String affix, boolean start, List<String> folded) {
    for (char c = 'x'; ; c = c == 'z' ? '\u4e00' : (char) (c + 1)) {
      String longer = start ? affix + c : c + affix;
      String key = CanonicalPath.foldCase(longer);
      if (folded.stream().noneMatch(it -> start ? it.startsWith(key) : it.endsWith(key))) {
        return longer;
      }
    }
  }
}
