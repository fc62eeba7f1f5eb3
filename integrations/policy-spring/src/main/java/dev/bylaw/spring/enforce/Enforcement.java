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

  /** Creates an instance that has looked nothing up yet. */
  public Enforcement(Supplier<PolicyEnforcer> enforcer, Supplier<Callers> callers) {
    this.enforcer = SingletonSupplier.of(enforcer);
    this.callers = SingletonSupplier.of(callers);
  }

  /** Returns what identifies the caller. It is asked first, and refuses while policies load. */
  public Callers callers() {
    ExtensionCalls.requireNoTrial();
    return callers.obtain();
  }

  /** Returns the enforcer. */
  public PolicyEnforcer enforcer() {
    return enforcer.obtain();
  }
}
