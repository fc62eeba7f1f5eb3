package dev.bylaw.spring.support;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long a caller is told to wait. */
public final class RetryAfter {
  private RetryAfter() {}

  /** Rounds up, so that a client that waits this long finds a permit. */
  public static long seconds(@Nullable Duration wait) {
    return wait == null ? 1 : Math.max(1, wait.plusSeconds(1).minusNanos(1).toSeconds());
  }
}
