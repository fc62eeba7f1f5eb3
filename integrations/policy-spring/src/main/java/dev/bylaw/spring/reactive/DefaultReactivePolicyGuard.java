package dev.bylaw.spring.reactive;

import dev.bylaw.Decision;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.ReactivePolicyGuard;
import dev.bylaw.spring.enforce.CallerSnapshot;
import dev.bylaw.spring.enforce.Enforcement;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;

/**
 * Puts each question to the {@link PolicyGuard}, on a thread that carries the subscriber's caller.
 */
public final class DefaultReactivePolicyGuard implements ReactivePolicyGuard {

  private final Enforcement enforcement;
  private final Supplier<PolicyGuard> guard;

  /** Creates a guard that looks up the blocking one on first use. */
  public DefaultReactivePolicyGuard(Enforcement enforcement, Supplier<PolicyGuard> guard) {
    this.enforcement = enforcement;
    this.guard = SingletonSupplier.of(guard);
  }

  @Override
  public Mono<Decision> check(String action, @Nullable Object resource) {
    return ask(() -> rehearse(action, resource, false), () -> guard.get().check(action, resource));
  }

  @Override
  public Mono<Decision> checkOrNotFound(String action, @Nullable Object resource) {
    return ask(
        () -> rehearse(action, resource, true),
        () -> guard.get().checkOrNotFound(action, resource));
  }

  @Override
  public <T> Mono<List<T>> filter(String action, Collection<? extends T> items) {
    return ask(
        () -> items.forEach(item -> rehearse(action, item, false)),
        () -> guard.get().<T>filter(action, items));
  }

  @Override
  public Mono<Decision> checkTool(String tool, Map<String, ? extends @Nullable Object> arguments) {
    return blocking(() -> guard.get().checkTool(tool, arguments));
  }

  @Override
  public Mono<Set<String>> permitted(@Nullable Object resource, String... actions) {
    return preview(() -> guard.get().permitted(resource, actions));
  }

  @Override
  public Mono<Set<String>> reachable(String... actionsAndRoutes) {
    return preview(() -> guard.get().reachable(actionsAndRoutes));
  }

  @Override
  public Mono<Decision> currentDecision() {
    return caller().mapNotNull(it -> it.call(() -> guard.get().currentDecision()).orElse(null));
  }

  @Override
  public <T> Mono<T> blocking(Supplier<? extends @Nullable T> work) {
    return caller().flatMap(it -> OffLoop.<T>call(true, () -> it.call(work)));
  }

  /** A question without effect is its own rehearsal. */
  private <T> Mono<T> preview(Supplier<T> question) {
    return ask(
        () -> {
          var _ = question.get();
        },
        question);
  }

  private <T> Mono<T> ask(Runnable rehearsal, Supplier<T> question) {
    return caller()
        .flatMap(it ->
            OffLoop.<T>call(
                enforcement.blocking().isFoundBy(() -> it.run(rehearsal)),
                () -> it.call(question)));
  }

  private Mono<CallerSnapshot> caller() {
    return Subscribers.caller(enforcement.callers().snapshot());
  }

  private void rehearse(String action, @Nullable Object resource, boolean notFound) {
    CallContext context = enforcement.callers().capture();
    enforcement.enforcer().previews().rehearse(context, context.action(action, resource), notFound);
  }
}
