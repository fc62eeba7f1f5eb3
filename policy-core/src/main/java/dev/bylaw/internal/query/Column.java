package dev.bylaw.internal.query;

import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Filter.Compare.Relation;
import dev.bylaw.query.Layout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.util.NumberUtils;

/**
 * A field that holds one of endlessly many values. A test can come to something else only at a few
 * of them, so it is tried on those, and on one value of each stretch between.
 */
record Column(Field field, Class<?> type, Hypothesis hypothesis) {
  private static final int MOST_DIGITS = 60;
  private static final List<Class<?>> TIMES =
      List.of(
          Instant.class,
          OffsetDateTime.class,
          ZonedDateTime.class,
          LocalDateTime.class,
          LocalDate.class);
  private static final List<Class<?>> NUMBERS =
      List.of(
          Byte.class, Short.class, Integer.class, Long.class, BigInteger.class, BigDecimal.class);

  Column {
    if (type != String.class
        && type != UUID.class
        && !TIMES.contains(type)
        && !NUMBERS.contains(type)) {
      throw new IllegalArgumentException(
          field
              + " is a "
              + type.getSimpleName()
              + ", which a store does not compare as a policy does");
    }
  }

  /** Takes the type to assume if the field has none. */
  static Column of(Field field, Class<?> assumed, Hypothesis hypothesis) {
    Class<?> declared = ((Layout.Value) field.layout()).type();
    return new Column(field, declared == Object.class ? assumed : declared, hypothesis);
  }

  /** The values of a flag or an enum; null for any other type. */
  static @Nullable List<Object> valuesOf(Class<?> type) {
    return type == Boolean.class
        ? List.of(true, false)
        : type.isEnum() ? List.of((Object[]) type.getEnumConstants()) : null;
  }

  boolean isText() {
    return type == String.class;
  }

  boolean isNumber() {
    return NUMBERS.contains(type);
  }

  boolean isTime() {
    return TIMES.contains(type);
  }

  /** The values of this type that may equal another value, or be taken for it. */
  List<Object> near(Expr node, Object value) {
    String text = Values.text(value);
    if (isText() || text == null || type == UUID.class) {
      return text == null
          ? (isTime() ? around(node, value) : List.of())
          : isText() ? List.of(text) : uuidOf(text);
    }
    return around(node, value);
  }

  private static List<Object> uuidOf(String text) {
    try {
      return List.of(UUID.fromString(text.strip()));
    } catch (IllegalArgumentException e) {
      return List.of();
    }
  }

  /** The values at or just before which an order with another value turns. */
  List<Object> around(Expr node, Object value) {
    if (isNumber()) {
      Number number = Values.number(value);
      return number == null ? List.of() : List.of(ofNumber(Values.decimal(number)));
    }
    if (!(hypothesis.time(node, value) instanceof Instant exact)) {
      return value instanceof String text ? ofLocalText(text) : List.of();
    }
    Instant time = exact.truncatedTo(ChronoUnit.MICROS);
    ZoneId zone = hypothesis.zone();
    if (type != LocalDateTime.class) {
      return List.of(type == LocalDate.class ? LocalDate.ofInstant(time, zone) : ofInstant(time));
    }
    // Where the clocks are set, local times do not keep the order of the instants that they mean.
    ZoneOffsetTransition change = zone.getRules().nextTransition(time.minus(Duration.ofDays(2)));
    if (change == null || change.getInstant().isAfter(time.plus(Duration.ofDays(2)))) {
      return List.of(LocalDateTime.ofInstant(time, zone));
    }
    return List.of(
        LocalDateTime.ofInstant(time, change.getOffsetBefore()),
        LocalDateTime.ofInstant(time, change.getOffsetAfter()),
        change.isGap() ? change.getDateTimeAfter() : change.getDateTimeBefore());
  }

  private List<Object> ofLocalText(String text) {
    try {
      return type == LocalDate.class
          ? List.of(LocalDate.parse(text))
          : type == LocalDateTime.class
              ? List.of(LocalDateTime.parse(text).truncatedTo(ChronoUnit.MICROS))
              : List.of();
    } catch (DateTimeException e) {
      return List.of();
    }
  }

  private Object ofInstant(Instant time) {
    return type == Instant.class
        ? time
        : type == OffsetDateTime.class
            ? time.atOffset(ZoneOffset.UTC)
            : time.atZone(ZoneOffset.UTC);
  }

  private Object ofNumber(BigDecimal number) {
    if (number.precision() + Math.abs((long) number.scale()) > MOST_DIGITS) {
      throw new IllegalArgumentException(
          field + " is compared with a number of more than 60 digits");
    }
    if (type == BigDecimal.class) {
      BigDecimal plain = number.stripTrailingZeros();
      return plain.setScale(Math.max(0, plain.scale()));
    }
    BigInteger whole = number.setScale(0, RoundingMode.FLOOR).toBigIntegerExact();
    int bits =
        type == Long.class
            ? 63
            : type == Integer.class ? 31 : type == Short.class ? 15 : type == Byte.class ? 7 : 255;
    BigInteger limit = BigInteger.ONE.shiftLeft(bits);
    return NumberUtils.convertNumberToTargetClass(
        whole.max(limit.negate()).min(limit.subtract(BigInteger.ONE)),
        type.asSubclass(Number.class));
  }

  /** The value so many steps on. At the end of a range, it is the same. */
  private Object step(Object value, int steps) {
    if (value instanceof Number number) {
      return ofNumber(new BigDecimal(number.toString()).add(BigDecimal.valueOf(steps)));
    }
    return ((Temporal) value)
        .plus(steps, type == LocalDate.class ? ChronoUnit.DAYS : ChronoUnit.MICROS);
  }

  /** A value that is none of the given ones. */
  Object other(Set<Object> than) {
    for (int i = 0; ; i++) {
      Object value =
          isText()
              ? "\u0001" + i
              : type == UUID.class
                  ? new UUID(0, i)
                  : isNumber()
                      ? ofNumber(BigDecimal.valueOf(i % 2 == 0 ? i / 2 : -i / 2 - 1))
                      : step(around(Expr.Literal.TRUE, Instant.EPOCH).get(0), i);
      if (!than.contains(value) || i > 2 * than.size()) {
        return value;
      }
    }
  }

  /** Where a test holds that tells apart only the given values. */
  Filter where(Set<Object> special, Predicate<Object> holds) {
    boolean usually = holds.test(other(special));
    Set<Object> exceptions = new LinkedHashSet<>(special);
    exceptions.removeIf(value -> holds.test(value) == usually);
    return Filters.in(field, exceptions, usually);
  }

  /** Where a test holds that turns only at, or just after, the given values. */
  @SuppressWarnings("unchecked")
  Filter between(List<Object> turns, Predicate<Object> holds) {
    List<Object> points =
        turns.stream().distinct().sorted((a, b) -> ((Comparable<Object>) a).compareTo(b)).toList();
    if (points.isEmpty()) {
      return where(Set.of(), holds);
    }
    // Stretch 2i lies before point i, and stretch 2i + 1 is that point.
    List<Filter> ranges = new ArrayList<>();
    int last = 2 * points.size();
    for (int i = 0, from = -1; i <= last + 1; i++) {
      boolean inside =
          i <= last
              && holds.test(
                  i == 0 ? step(points.get(0), -1) : step(points.get((i - 1) / 2), 1 - i % 2));
      if (inside && from < 0) {
        from = i;
      } else if (!inside && from >= 0) {
        Filter lower =
            from == 0
                ? Filters.isNull(field, true)
                : new Filter.Compare(
                    field,
                    from % 2 == 1 ? Relation.AT_LEAST : Relation.GREATER,
                    points.get((from - 1) / 2));
        Filter upper =
            i > last
                ? Filter.ALL
                : new Filter.Compare(
                    field, i % 2 == 1 ? Relation.LESS : Relation.AT_MOST, points.get((i - 1) / 2));
        ranges.add(Filters.and(lower, upper));
        from = -1;
      }
    }
    return Filters.join(false, ranges);
  }
}
