package dev.bylaw.internal.condition;

import java.io.File;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an application's objects as the language's text, numbers and lists. */
public final class Values {
  /** Parsing a number takes time that grows with the square of its length. */
  private static final int LONGEST_NUMBER = 200;

  private static final Pattern PLAIN_DECIMAL =
      Pattern.compile("(?!-0$)-?(0|[1-9][0-9]*)(\\.[0-9]+)?");
  private static final Pattern ANY_DECIMAL =
      Pattern.compile("[+-]?(?:\\p{Nd}++\\.?\\p{Nd}*+|\\.\\p{Nd}++)(?:[eE][+-]?0*\\p{Nd}{1,9})?");

  private Values() {}

  /** The text of a single value; null for what is absent, unknown, or a list or other structure. */
  public static @Nullable String text(@Nullable Object value) {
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
  public static @Nullable Number number(@Nullable Object value) {
    if (value instanceof Long || value instanceof Integer || value instanceof BigDecimal) {
      return (Number) value;
    }
    String text = text(value);
    if (text == null || text.isEmpty() || text.length() > LONGEST_NUMBER) {
      return null;
    }
    // Spares the exception, which costs a hundred times as much as a number.
    if (Character.isLetter(text.charAt(0)) || !(value instanceof Number || isDecimal(text))) {
      return null;
    }
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static boolean isDecimal(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Character.isDigit(text.charAt(i))) {
        return ANY_DECIMAL.matcher(text).matches();
      }
    }
    return true;
  }

  /** Compares two results of {@link #number}, exactly. */
  static int compare(Number a, Number b) {
    return a instanceof BigDecimal || b instanceof BigDecimal
        ? decimal(a).compareTo(decimal(b))
        : Long.compare(a.longValue(), b.longValue());
  }

  public static BigDecimal decimal(Number number) {
    return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
  }

  /** Whether two present values are equal; undecided if they cannot be compared. */
  static Truth equal(Object a, Object b, boolean ignoreCase) {
    if (a instanceof String x && b instanceof String y) {
      return equalTexts(x, y, ignoreCase);
    }
    if (a instanceof Number || b instanceof Number) {
      Number x = number(a);
      Number y = number(b);
      if (x == null || y == null) {
        return Truth.UNDECIDED;
      }
      if (compare(x, y) != 0) {
        return Truth.FALSE;
      }
      return isUsualSpelling(a, y) && isUsualSpelling(b, x) ? Truth.TRUE : Truth.UNDECIDED;
    }
    String x = text(a);
    String y = text(b);
    if (x == null || y == null) {
      return Truth.UNDECIDED;
    }
    Truth truth = equal(x, y, ignoreCase);
    boolean respelt =
        truth == Truth.FALSE
            && (a instanceof String
                ? Conversions.yields(x, b)
                : b instanceof String && Conversions.yields(y, a));
    return respelt ? Truth.UNDECIDED : truth;
  }

  static Truth equalTexts(String a, String b, boolean ignoreCase) {
    return Truth.of(a.equals(b) || (ignoreCase && a.equalsIgnoreCase(b)));
  }

  /**
   * Whether a value that equals a number would also do so as an id. {@code 007} and {@code 7.0} are
   * seven to arithmetic, and other users than {@code 7} to whoever issued them.
   */
  private static boolean isUsualSpelling(Object value, Number other) {
    if (value instanceof Number) {
      return true;
    }
    String text = String.valueOf(text(value));
    if (other instanceof BigDecimal decimal) {
      return PLAIN_DECIMAL.matcher(text).matches()
          && (decimal.scale() > 0 || text.indexOf('.') < 0);
    }
    return text.equals(other.toString());
  }

  /** The words between two operands whose values {@link #equal} left undecided. */
  static String whyIncomparable(Object a, Object b) {
    return number(a) != null && number(b) != null
        ? " is the same number, spelt unusually, as "
        : " cannot be compared with ";
  }
}
