package dev.bylaw.load;

import dev.bylaw.RateLimitStore;
import java.time.InstantSource;

/** Keeps buckets in this JVM, in bounded memory. */
public final class LocalRateLimitStore implements RateLimitStore {
  public LocalRateLimitStore(InstantSource clock) {}

  @Override
  public Buckets buckets(Limit limit) {
    throw new UnsupportedOperationException();
  }
}
