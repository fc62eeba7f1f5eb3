package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Times;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import java.time.Duration;

/** Reads the {@code per} of a limiter or a limit. */
public final class Periods {

  static final Duration LONGEST = Duration.ofDays(36_500);

  private Periods() {}

  public static Duration read(Node node) {
    Duration duration = Times.shortDuration(node.text());
    if (duration == null || duration.isZero()) {
      throw node.error(
          "expected a period such as 500ms, 30s, 5m, 1h or 1d, but found "
              + Messages.quote(node.text()));
    }
    if (duration.compareTo(LONGEST) > 0) {
      throw node.error("the period is longer than the limit of 100 years");
    }
    return duration;
  }
}
