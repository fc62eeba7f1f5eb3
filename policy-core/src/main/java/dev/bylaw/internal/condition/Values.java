package dev.bylaw.internal.condition;

import java.io.File;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads an application's objects as the language's text, numbers and lists. */
final class Values {
  /** Parsing a number takes time that grows with the square of its length. */
  private static final int LONGEST_NUMBER = 200;

  private Values() {}

  /** The text of a single value; null for what is absent, unknown, or a list or other structure. */
  static @Nullable String text(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof Enum<?> constant) {
      return constant instanceof Operand.Unknown ? null : constant.name();
    }
    boolean single =
        value instanceof Number
            || value instanceof Boolean
            || value instanceof UUID
            || value instanceof CharSequence
            || value instanceof Character
            || value instanceof TemporalAccessor
            || value instanceof URI
            || value instanceof URL
            || value instanceof Path
            || value instanceof File;
    return single ? String.valueOf(value) : null;
  }

  /** The value as a Long, an Integer or a BigDecimal; null if it is no finite number. */
  static @Nullable Number number(@Nullable Object value) {
    if (value instanceof Long || value instanceof Integer || value instanceof BigDecimal) {
      return (Number) value;
    }
    String text = text(value);
    if (text == null || text.isEmpty() || text.length() > LONGEST_NUMBER) {
      return null;
    }
    // Spares the exception for the usual word.
    if (Character.isLetter(text.charAt(0))) {
      return null;
    }
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Compares two results of {@link #number}, exactly. */
  static int compare(Number a, Number b) {
    return a instanceof BigDecimal || b instanceof BigDecimal
        ? decimal(a).compareTo(decimal(b))
        : Long.compare(a.longValue(), b.longValue());
  }

  static BigDecimal decimal(Number number) {
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
  }

  /** The items of a collection or array; null for anything else. */
  static @Nullable Collection<? extends @Nullable Object> items(@Nullable Object value) {
    if (value instanceof Collection<?> collection) {
      return collection;
    }
    if (value == null || !value.getClass().isArray()) {
      return null;
    }
    return IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList();
  }

  /** Whether two present values are equal; undecided if they cannot be compared. */
  static Truth equal(Object a, Object b, boolean ignoreCase) {
    if (a instanceof String x && b instanceof String y) {
      return Truth.of(ignoreCase ? x.equalsIgnoreCase(y) : x.equals(y));
    }
    if (a instanceof Number || b instanceof Number) {
      Number x = number(a);
      Number y = number(b);
      return x == null || y == null ? Truth.UNDECIDED : Truth.of(compare(x, y) == 0);
    }
    String x = text(a);
    String y = text(b);
    return x == null || y == null ? Truth.UNDECIDED : equal(x, y, ignoreCase);
  }
}
