package dev.bylaw.internal.condition;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Set;

/**
 * A span of time, days of the week and hours of the day, in a zone. Ends are exclusive. The day is
 * the one on the clock, also in the part of a window that is past midnight.
 *
 * @param days empty for every day
 * @param to at or before {@code from} for a window that reaches or crosses midnight
 */
public record TimeWindow(
    Instant notBefore,
    Instant notAfter,
    Set<DayOfWeek> days,
    LocalTime from,
    LocalTime to,
    ZoneId zone)
    implements Condition {

  @Override
  public Truth test(DecisionState state) {
    if (state.mode() == DecisionState.Mode.SURVEY) {
      return Truth.UNDECIDED;
    }
    Instant now = state.now();
    LocalDateTime local = LocalDateTime.ofInstant(now, zone);
    boolean started = !local.toLocalTime().isBefore(from);
    boolean ended = !local.toLocalTime().isBefore(to);
    return Truth.of(
        !now.isBefore(notBefore)
            && now.isBefore(notAfter)
            && (days.isEmpty() || days.contains(local.getDayOfWeek()))
            && (from.isBefore(to) ? started && !ended : started || !ended));
  }
}
