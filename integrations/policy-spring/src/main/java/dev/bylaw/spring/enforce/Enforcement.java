package dev.bylaw.spring.enforce;

import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * The enforcer and its callers, looked up on first use. So a guard can be injected into what the
 * engine itself needs, such as the service behind an extension.
 */
public final class Enforcement {

  private final SingletonSupplier<PolicyEnforcer> enforcer;
  private final SingletonSupplier<Callers> callers;
  private final SingletonSupplier<Blocking> blocking;

  /** Creates an instance that has looked nothing up yet. */
  public Enforcement(
      Supplier<PolicyEnforcer> enforcer, Supplier<Callers> callers, Supplier<Blocking> blocking) {
    this.blocking = SingletonSupplier.of(blocking);
    this.enforcer = SingletonSupplier.of(enforcer);
    this.callers = SingletonSupplier.of(callers);
  }

  /** Returns what identifies the caller. It is asked first, and refuses while policies load. */
  public Callers callers() {
    ExtensionCalls.requireNoTrial();
    return callers.obtain();
  }

  /** Tells where this application's decisions may block. */
  public Blocking blocking() {
    return blocking.obtain();
  }

  /** Returns the enforcer. */
  public PolicyEnforcer enforcer() {
    return enforcer.obtain();
  }
}
