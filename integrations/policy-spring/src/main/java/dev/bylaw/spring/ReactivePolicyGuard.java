package dev.bylaw.spring;

import dev.bylaw.Decision;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Asks the policies from reactive code, as {@link PolicyGuard} does from blocking code. Each
 * question is put at subscription, for the caller in the subscriber's context, and never blocks it.
 * A refusal is a {@link PolicyDeniedException} as an error signal.
 */
public interface ReactivePolicyGuard {

  /** See {@link PolicyGuard#check}. */
  Mono<Decision> check(String action, @Nullable Object resource);

  /** See {@link PolicyGuard#checkOrNotFound}. */
  Mono<Decision> checkOrNotFound(String action, @Nullable Object resource);

  /** See {@link PolicyGuard#filter}. */
  <T> Mono<List<T>> filter(String action, Collection<? extends T> items);

  /** See {@link PolicyGuard#checkTool}. */
  Mono<Decision> checkTool(String tool, Map<String, ? extends @Nullable Object> arguments);

  /** See {@link PolicyGuard#permitted}. */
  Mono<Set<String>> permitted(@Nullable Object resource, String... actions);

  /** See {@link PolicyGuard#reachable}. */
  Mono<Set<String>> reachable(String... actionsAndRoutes);

  /** See {@link PolicyGuard#currentDecision}. It is empty if there is none. */
  Mono<Decision> currentDecision();

  /**
   * Runs blocking code on a virtual thread, as the subscriber's caller. That is how reactive code
   * calls a guarded method that returns no publisher, {@code Approvals}, or a blocking {@code
   * ChatClient}. A null result completes empty.
   */
  <T> Mono<T> blocking(Supplier<? extends @Nullable T> work);
}
