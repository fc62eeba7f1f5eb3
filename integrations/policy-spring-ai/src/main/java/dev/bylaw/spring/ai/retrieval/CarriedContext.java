package dev.bylaw.spring.ai.retrieval;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.enforce.Callers;
import io.micrometer.context.ContextRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Takes the scope and the request along to the thread that searches. Spring AI's retrieval advisor
 * has a pool of its own, to which Micrometer carries the {@code Authentication}. With that alone, a
 * search for a scope's sender would be made as whoever is signed in.
 *
 * <p>It has a thread-local of its own, so that no other guard finds a caller where it found none.
 */
final class CarriedContext {
  private static final ThreadLocal<@Nullable CallContext> CARRIED = new ThreadLocal<>();
  private static final PolicyScope NO_SCOPE = new PolicyScope(null, null, null);

  private CarriedContext() {}

  static void register() {
    ContextRegistry.getInstance()
        .registerThreadLocalAccessor(
            CarriedContext.class.getName(), CarriedContext::find, CARRIED::set, CARRIED::remove);
  }

  /** Identifies the caller as the thread that handed the work over would have. */
  static CallContext capture(Callers callers) {
    CallContext around = find();
    return around != null ? around.call(callers::capture) : callers.capture();
  }

  private static @Nullable CallContext find() {
    CallContext own = CallContext.current();
    return own.scope().equals(NO_SCOPE) && own.request() == null ? CARRIED.get() : own;
  }
}
