package dev.bylaw.internal.suite;

import java.time.Instant;
import java.time.InstantSource;

/** A clock that a case's {@code time} sets. Until then, it reads another clock. */
public final class CaseClock implements InstantSource {
  private InstantSource source;

  public CaseClock(InstantSource untilSet) {
    this.source = untilSet;
  }

  /** A clock that stands still from now on, until a case moves it. */
  public static CaseClock stopped() {
    return new CaseClock(InstantSource.fixed(Instant.now()));
  }

  public void moveTo(Case next) {
    if (next.time() != null) {
      source = InstantSource.fixed(next.time());
    }
  }

  @Override
  public Instant instant() {
    return source.instant();
  }
}
