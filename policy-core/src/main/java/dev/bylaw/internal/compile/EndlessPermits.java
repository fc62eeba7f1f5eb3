package dev.bylaw.internal.compile;

import dev.bylaw.RateLimitStore;
import java.time.Duration;

/** Limiters that count nothing, and always have a permit. */
public record EndlessPermits(boolean shared) implements RateLimitStore, RateLimitStore.Buckets {

  @Override
  public Buckets buckets(Limit limit) {
    return this;
  }

  @Override
  public Duration take(String key) {
    return Duration.ZERO;
  }

  @Override
  public Duration peek(String key) {
    return Duration.ZERO;
  }
}
