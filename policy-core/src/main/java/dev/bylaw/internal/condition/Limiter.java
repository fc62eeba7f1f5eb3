package dev.bylaw.internal.condition;

import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.syntax.Digest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rate limiter: true while its bucket has a permit.
 *
 * @param part the value that picks the bucket; null for one bucket in all
 * @param period how long a caller whose part is undecided is told to wait
 */
public record Limiter(RateLimitStore.Buckets buckets, @Nullable Operand part, Duration period)
    implements Condition {
  /** Longer keys are replaced by a digest, so that a caller cannot choose a bucket's size. */
  private static final int LONGEST_KEY = 64;

  /** What each bucket told the first of several calls that are decided together. */
  public static final class Answers {
    private final Map<Map.Entry<Limiter, String>, Duration> waits = new HashMap<>();

    /** Whether no bucket has answered. */
    public boolean isEmpty() {
      return waits.isEmpty();
    }
  }

  public Limiter {
    if (part != null) {
      Comparisons.requireScalar(part);
    }
  }

  /** A condition that holds limiters, which count as exhausted if no work is left to reach them. */
  public static Condition unskippable(Condition limited) {
    return state -> {
      Truth truth = state.evaluate(limited);
      return truth == Truth.UNDECIDED && state.tenantHasSpentAll()
          ? state.limited(Duration.ofSeconds(1))
          : truth;
    };
  }

  @Override
  public Truth test(DecisionState state) {
    if (state.mode() == DecisionState.Mode.SURVEY || state.mode() == DecisionState.Mode.REHEARSE) {
      return state.mode() == DecisionState.Mode.SURVEY ? Truth.UNDECIDED : Truth.TRUE;
    }
    Duration wait = period;
    try {
      String key = key(state);
      if (key != null) {
        Answers answers = state.answers();
        wait =
            answers == null
                ? ask(state, key)
                : answers.waits.computeIfAbsent(Map.entry(this, key), bucket -> ask(state, key));
      }
    } catch (RuntimeException e) {
      // Were this merely undecided, a broader allow would let the call past the limit.
      state.undecided(DecisionState.describe(e));
    }
    return wait.isZero() ? Truth.TRUE : state.limited(wait);
  }

  private Duration ask(DecisionState state, String key) {
    return state.mode() == DecisionState.Mode.DECIDE ? buckets.take(key) : buckets.peek(key);
  }

  /** Callers without the value share one bucket. Null if the value is undecided. */
  private @Nullable String key(DecisionState state) {
    Object value = part == null ? null : part.value(state);
    if (part == null || value == null) {
      return "";
    }
    String key = Values.text(value);
    if (key == null) {
      state.undecided(part, value, "a single value");
      return null;
    }
    key = part instanceof Names.Name name ? usual(name.spelling(), key, state) : key;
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
