package dev.bylaw.suite;

import java.time.Instant;
import java.time.InstantSource;

/** A clock that a case's {@code time} sets. Until then, it reads another clock. */
public final class CaseClock implements InstantSource {
  private InstantSource source;

  /** Creates a clock that no case has set yet. */
  public CaseClock(InstantSource untilSet) {
    this.source = untilSet;
  }

  /** A clock that stands still from now on, until a case moves it. */
  public static CaseClock stopped() {
    return new CaseClock(InstantSource.fixed(Instant.now()));
  }

  /** Moves to the time of a case, if it has one. */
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
