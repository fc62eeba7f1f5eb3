package dev.bylaw.internal.engine;

import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.RateLimitStore.Buckets;
import dev.bylaw.internal.condition.Permits;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * An evaluation that only reads its limiters, and notes their buckets so as to charge them later.
 */
final class DeferredCharges implements Evaluation {
  record Bucket(Buckets buckets, String key) {}

  /** Asks each bucket once, however many of the calls meet it. */
  record Ledger(Permits permits, Map<Bucket, Duration> answers) implements Permits {
    Ledger(Permits permits) {
      this(permits, new LinkedHashMap<>());
    }

    @Override
    public Duration ask(Buckets buckets, String key) {
      return answers.computeIfAbsent(new Bucket(buckets, key), bucket -> permits.ask(buckets, key));
    }

    /** Takes from each bucket that another ledger has found to have a permit. */
    boolean takesAllOf(Ledger met) {
      try {
        return met.answers.entrySet().stream()
            .filter(peeked -> peeked.getValue().isZero())
            .allMatch(peeked -> ask(peeked.getKey().buckets, peeked.getKey().key).isZero());
      } catch (RuntimeException e) {
        // The limiter refuses the call, with this as the cause, if its store fails again.
        return false;
      }
    }
  }

  private final Function<Permits, List<Decision>> evaluator;
  private final Ledger met = new Ledger(Permits.PEEK);
  private final List<Decision> decisions;

  DeferredCharges(Function<Permits, List<Decision>> evaluator) {
    this.evaluator = evaluator;
    this.decisions = evaluator.apply(met);
  }

  @Override
  public List<Decision> decisions() {
    return decisions;
  }

  @Override
  public List<Decision> charge() {
    if (met.answers.isEmpty() || refused()) {
      return decisions;
    }
    Ledger taken = new Ledger(Permits.TAKE);
    // Where another call has had the last permit, only the policies can tell what follows.
    return taken.takesAllOf(met) ? decisions : evaluator.apply(taken);
  }
}
