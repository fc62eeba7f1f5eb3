package dev.bylaw.load;

import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;

/**
 * Nanoseconds that follow a clock forwards, but not backwards. Without it, setting the clock back
 * an hour would leave every bucket in use looking empty for an hour.
 */
final class SteadyClock {
  /** How far the mark may lag, so that threads rarely write it. */
  private static final long SLACK = TimeUnit.MILLISECONDS.toNanos(1);

  private final InstantSource clock;
  private volatile long offset;
  private volatile long mark = Long.MIN_VALUE / 2;

  SteadyClock(InstantSource clock) {
    this.clock = clock;
  }

  long nanos() {
    // The mark is read first, so a reading before it is a real step back and not a slow thread.
    long seen = mark;
    long now = read();
    return now >= seen && now - seen < SLACK ? now : moveMark();
  }

  private synchronized long moveMark() {
    long now = read();
    if (now < mark) {
      offset += mark - now;
    } else {
      mark = now;
    }
    return mark;
  }

  private long read() {
    Instant now = clock.instant();
    return TimeUnit.SECONDS.toNanos(now.getEpochSecond()) + now.getNano() + offset;
  }
}
