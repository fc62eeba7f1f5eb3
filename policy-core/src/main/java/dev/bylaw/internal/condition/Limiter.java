package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.support.IpAddress;
import dev.bylaw.internal.syntax.Digest;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rate limiter: true while its bucket has a permit.
 *
 * @param part the value that picks the bucket; null for one bucket in all
 */
record Limiter(Operator.RateLimit limit, @Nullable Operand part) implements Condition {
  /** Longer keys are replaced by a digest, so that a caller cannot choose a bucket's size. */
  private static final int LONGEST_KEY = 64;

  @Override
  public Truth test(DecisionState state) {
    Duration wait = limit.period();
    try {
      String key = key(state);
      if (key != null) {
        wait = state.permits().ask(limit.buckets(), key);
      }
    } catch (RuntimeException e) {
      // Were this merely undecided, a broader allow would let the call past the limit.
      state.undecided(DecisionState.describe(e));
    }
    return wait.isZero() ? Truth.TRUE : state.limited(wait);
  }

  /** Callers without the value share one bucket. Null if the value is undecided. */
  private @Nullable String key(DecisionState state) {
    Object value = part == null ? null : part.value(state);
    if (part == null || value == null) {
      return "";
    }
    String key = Values.text(value);
    if (key == null) {
      part.undecided(state, value, "a single value");
      return null;
    }
    key = usual(part.spelling, key, state);
    return key.length() <= LONGEST_KEY ? key : new Digest().add(key).hex(20);
  }

  /**
   * Another spelling of a value, or another address of one subscriber, gets no bucket of its own.
   */
  private static String usual(Spelling spelling, String key, DecisionState state) {
    if (spelling == Spelling.ONE) {
      return key;
    }
    IpAddress address =
        spelling == Spelling.PATH || key.indexOf(':') < 0 ? null : IpAddress.parse(key);
    if (address != null) {
      return address.subscriber();
    }
    List<String> readings = spelling.otherReadings(key);
    String usual = readings.isEmpty() ? key : readings.get(0);
    return spelling == Spelling.PATH && state.ignoresPathCase()
        ? CanonicalPath.foldCase(usual)
        : usual;
  }
}
