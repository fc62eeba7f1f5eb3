package dev.bylaw.internal.compile;

import dev.bylaw.RateLimitStore;

/** Lets policies that need the shared store be tried out on a local one. */
public record StandInStore(RateLimitStore local) implements RateLimitStore {
  @Override
  public Buckets buckets(Limit limit) {
    return local.buckets(limit);
  }

  @Override
  public boolean shared() {
    return true;
  }
}
