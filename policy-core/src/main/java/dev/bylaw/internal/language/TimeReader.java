package dev.bylaw.internal.language;

import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Reads the settings of a {@code time} condition. */
final class TimeReader {
  static final List<String> KEYS =
      List.of("notBefore", "notAfter", "daysOfWeek", "from", "to", "zone", "negate");

  private static final DateTimeFormatter TIME_OF_DAY =
      DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT);

  private TimeReader() {}

  static Operator read(Fields fields) {
    if (KEYS.subList(0, 5).stream().noneMatch(fields::has)) {
      fields.error("from", "'time' needs one of: " + String.join(", ", KEYS.subList(0, 5)));
    }
    ZoneId zone = fields.optional("zone", TimeReader::zone, ZoneOffset.UTC);
    Instant notBefore = fields.optional("notBefore", node -> instant(node, zone), Instant.MIN);
    Instant notAfter = fields.optional("notAfter", node -> instant(node, zone), Instant.MAX);
    if (!notBefore.isBefore(notAfter)) {
      fields.error("notAfter", "'notAfter' must be later than 'notBefore'");
    }
    LocalTime from = fields.optional("from", TimeReader::timeOfDay);
    LocalTime to = fields.optional("to", TimeReader::timeOfDay);
    if (from != null
        && from.equals(to)
        && !fields.optional("to", Node::text, "").startsWith("24")) {
      fields.error("to", "'from' and 'to' are the same time; omit both to mean the whole day");
    }
    Set<DayOfWeek> days = Set.copyOf(fields.list("daysOfWeek", TimeReader::day));
    LocalTime start = Objects.requireNonNullElse(from, LocalTime.MIDNIGHT);
    LocalTime end = Objects.requireNonNullElse(to, LocalTime.MIDNIGHT);
    return new Operator.TimeWindow(notBefore, notAfter, days, start, end, zone);
  }

  private static ZoneId zone(Node node) {
    try {
      return ZoneId.of(node.text());
    } catch (DateTimeException e) {
      throw node.error(
          Messages.unknown("time zone", node.text(), new TreeSet<>(ZoneId.getAvailableZoneIds())));
    }
  }

  /** A date or time without an offset is one in the condition's zone. */
  private static Instant instant(Node node, ZoneId zone) {
    String text = node.text();
    try {
      if (text.length() <= "2027-01-31".length()) {
        return LocalDate.parse(text).atStartOfDay(zone).toInstant();
      }
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(text, ZonedDateTime::from, LocalDateTime::from);
      return Instant.from(time instanceof LocalDateTime local ? local.atZone(zone) : time);
    } catch (DateTimeException e) {
      throw node.error(
          "expected a time such as 2027-01-31T09:00:00Z, but found " + Messages.quote(text));
    }
  }

  private static LocalTime timeOfDay(Node node) {
    try {
      return LocalTime.parse(node.text(), TIME_OF_DAY);
    } catch (DateTimeException e) {
      throw node.error(
          "expected a time of day such as 17:30, but found " + Messages.quote(node.text()));
    }
  }

  private static DayOfWeek day(Node node) {
    return Arrays.stream(DayOfWeek.values())
        .filter(day -> day.name().substring(0, 3).equalsIgnoreCase(node.text()))
        .findFirst()
        .orElseGet(() -> node.oneOf(DayOfWeek.class, "day"));
  }
}
