package dev.bylaw.internal.condition;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values as times and durations, and calculates with them. */
public final class Times {
  private static final Pattern SHORT_DURATION = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");
  private static final Pattern ISO_DURATION = Pattern.compile("p[0-9dthms.]{2,60}");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern ISO_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[Tt]\\d\\d:.{3,70}");

  /** The year 5138. A later claim counts milliseconds, and would pass for ever so fresh. */
  private static final BigDecimal LATEST_SECOND = BigDecimal.valueOf(100_000_000_000L);

  private static final int PARSING = 256;

  private Times() {}

  /** Reads {@code 30s} and the like; null if the text is anything else. */
  public static @Nullable Duration shortDuration(String text) {
    Matcher period = SHORT_DURATION.matcher(text.toLowerCase(Locale.ROOT));
    if (!period.matches()) {
      return null;
    }
    ChronoUnit unit =
        switch (period.group(2)) {
          case "ms" -> ChronoUnit.MILLIS;
          case "s" -> ChronoUnit.SECONDS;
          case "m" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          default -> ChronoUnit.DAYS;
        };
    return Duration.of(Long.parseLong(period.group(1)), unit);
  }

  /** Reads ISO's {@code PT30S} too. */
  public static @Nullable Duration duration(String text) {
    if (text.matches("\\d+ ?M")) {
      // It may as well mean months.
      return null;
    }
    try {
      return ISO_DURATION.matcher(text.toLowerCase(Locale.ROOT)).matches()
          ? Duration.parse(text)
          : shortDuration(text);
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  /** Reads an ISO time with an offset; null if the text is anything else. */
  public static @Nullable Instant instant(String text) {
    try {
      return ISO_TIME.matcher(text).matches() ? ZonedDateTime.parse(text).toInstant() : null;
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  static Operand.Reader duration(Operand operand) {
    return state -> {
      Object value = operand.value(state);
      state.spendOn(PARSING);
      Object duration = value instanceof String text ? duration(text) : value;
      return duration instanceof Duration ? duration : operand.unknown(state, value, "a duration");
    };
  }

  /** Whether a value is a time or a duration by its type, whatever stands beside it. */
  private static boolean isTyped(Object value) {
    return !(value instanceof String || value instanceof Number || value instanceof Enum<?>)
        && (value instanceof Duration
            || value instanceof Date
            || value instanceof Calendar
            || value instanceof TemporalAccessor);
  }

  /** Whether text starts as an ISO time does, so that other text may say the same. */
  public static boolean looksLikeOne(String text) {
    return text.length() > 15
        && text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && (text.charAt(10) | ' ') == 't';
  }

  /** What {@code ==} comes to for two values whose texts differ, given what it does for those. */
  static Truth same(
      DecisionState state, Object a, boolean aIsClaim, Object b, boolean bIsClaim, Truth asText) {
    if (a instanceof String x && b instanceof String y) {
      Object time = looksLikeOne(x) && looksLikeOne(y) ? read(state, x, false) : null;
      return time != null && time.equals(read(state, y, false)) ? Truth.UNDECIDED : asText;
    }
    if (!isTyped(a) && !isTyped(b)) {
      return asText;
    }
    Integer order = compare(read(state, a, aIsClaim), read(state, b, bIsClaim));
    if (order != null) {
      return Truth.of(order == 0);
    }
    Object typed = isTyped(a) ? a : b;
    boolean zoned =
        typed instanceof Instant
            || typed instanceof OffsetDateTime
            || typed instanceof ZonedDateTime;
    return zoned && (isTyped(a) ? b : a) instanceof String text && DATE.matcher(text).lookingAt()
        ? Truth.UNDECIDED
        : asText;
  }

  /** The value as an Instant or a Duration; null if it is neither. */
  static @Nullable Object read(DecisionState state, @Nullable Object value, boolean claim) {
    if (value instanceof Instant || value instanceof Duration) {
      return value;
    }
    Number seconds = claim ? Values.number(value) : null;
    if (seconds != null) {
      BigDecimal exact = Values.decimal(seconds);
      boolean plausible = exact.abs().compareTo(LATEST_SECOND) < 0 && Math.abs(exact.scale()) <= 20;
      return plausible ? Instant.ofEpochMilli(exact.movePointRight(3).longValue()) : null;
    }
    if (value instanceof String text) {
      state.spendOn(PARSING);
      return instant(text);
    }
    if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
      return Instant.from((TemporalAccessor) value);
    }
    if (value instanceof LocalDateTime time) {
      return time.atZone(state.zone()).toInstant();
    }
    if (value instanceof LocalDate day) {
      return day.atStartOfDay(state.zone()).toInstant();
    }
    return value instanceof Calendar calendar ? calendar.toInstant() : legacy(value);
  }

  /** JDBC's dates refuse {@code toInstant}, and its time of day is no point in time. */
  @SuppressWarnings("JavaUtilDate")
  private static @Nullable Instant legacy(@Nullable Object value) {
    if (!(value instanceof Date date)) {
      return null;
    }
    return switch (date.getClass().getName()) {
      case "java.sql.Time" -> null;
      case "java.sql.Date" -> Instant.ofEpochMilli(date.getTime());
      default -> date.toInstant();
    };
  }

  /** Compares two results of {@link #read}; null unless they are of one kind. */
  static @Nullable Integer compare(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Instant x && b instanceof Instant y) {
      return x.compareTo(y);
    }
    return a instanceof Duration x && b instanceof Duration y ? x.compareTo(y) : null;
  }

  /** The sum or difference of two results of {@link #read}; null if they have none. */
  static @Nullable Object calculate(@Nullable Object a, boolean add, @Nullable Object b) {
    if (b instanceof Duration span) {
      Duration signed = add ? span : span.negated();
      return a instanceof Instant time
          ? time.plus(signed)
          : a instanceof Duration other ? other.plus(signed) : null;
    }
    if (!(b instanceof Instant time)) {
      return null;
    }
    if (add) {
      return a instanceof Duration span ? time.plus(span) : null;
    }
    return a instanceof Instant later ? Duration.between(time, later) : null;
  }

  /** Records which of two operands keeps them from being ordered or added, and as what. */
  static Truth misfit(
      DecisionState state, Operand left, Object a, Operand right, @Nullable Object b) {
    Object x = Values.number(a) == null ? read(state, a, false) : null;
    Object y = Values.number(b) == null ? read(state, b, false) : null;
    if (x == null && y == null) {
      return Values.number(a) == null
          ? left.undecided(state, a, "a number")
          : right.undecided(state, b, "a number");
    }
    if (x != null && y != null) {
      return state.undecided(
          left + " and " + right + " are times or durations that do not go together");
    }
    String needed =
        (x == null ? y : x) instanceof Duration ? "a duration or a time" : "a time with an offset";
    return x == null ? left.undecided(state, a, needed) : right.undecided(state, b, needed);
  }
}
