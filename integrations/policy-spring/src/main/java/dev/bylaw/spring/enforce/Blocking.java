package dev.bylaw.spring.enforce;

import java.util.function.BooleanSupplier;

/**
 * Tells whether a decision would block, so that only those that do need leave an event loop.
 *
 * <p>That depends on which conditions the call meets, so the decision is rehearsed, by a preview
 * that has no effect. Code that may block {@linkplain #announce announces} itself, which within a
 * rehearsal ends that code before it begins.
 */
public enum Blocking {
  /** There is nothing to wait for. */
  NEVER,
  /** A shared limiter or an extension may be met. */
  WHERE_ANNOUNCED,
  /** Each decision runs code of the application's. */
  ALWAYS;

  private static final ScopedValue<Announcement> REHEARSAL = ScopedValue.newInstance();
  private static final ScopedValue<BooleanSupplier> ABANDONED = ScopedValue.newInstance();

  /** Whether the work that this rehearses may block. The rehearsal must have no effect. */
  public boolean isFoundBy(Runnable rehearsal) {
    if (this != WHERE_ANNOUNCED) {
      return this == ALWAYS;
    }
    Announcement announcement = new Announcement();
    try {
      ScopedValue.where(REHEARSAL, announcement).run(rehearsal);
      return announcement.made;
    } catch (RuntimeException cutShort) {
      return true;
    }
  }

  /** Comes before code that may block. Within a rehearsal, it throws. */
  public static void announce() {
    if (REHEARSAL.isBound()) {
      Announcement announcement = REHEARSAL.get();
      announcement.made = true;
      throw announcement;
    }
  }

  /** Returns a binding under which {@link #isAbandoned} asks this. */
  public static ScopedValue.Carrier abandonedWhen(BooleanSupplier cancelled) {
    return ScopedValue.where(ABANDONED, cancelled);
  }

  /**
   * Whether nobody waits for this thread's outcome any more. It stands in for an interrupt, which
   * would close the connection to a store that other calls share.
   */
  public static boolean isAbandoned() {
    return ABANDONED.isBound() && ABANDONED.get().getAsBoolean();
  }

  /** The engine catches it, as it does any failure of a condition. */
  private static final class Announcement extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private boolean made;

    Announcement() {
      super("It may block", null, false, false);
    }
  }
}
