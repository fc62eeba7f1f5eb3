package dev.bylaw.spring.method;

import dev.bylaw.spring.reactive.OffLoop;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.http.ResponseEntity;
import org.springframework.util.ClassUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Puts a check between a result and its reader, also when the content comes later. Each wrapper is
 * replaced by one of the same kind. Reactor and Spring's web module are optional, so their classes
 * are named only in nested ones.
 */
final class LaterResults {
  private static final String MONO = "reactor.core.publisher.Mono";
  private static final String FLUX = "reactor.core.publisher.Flux";
  private static final String PUBLISHER = "org.reactivestreams.Publisher";
  private static final boolean REACTOR =
      ClassUtils.isPresent(MONO, LaterResults.class.getClassLoader());

  private LaterResults() {}

  /** Whether a method can be declared to return this type, and have its content checked later. */
  static boolean follows(Class<?> declared) {
    return declared == Callable.class
        || declared == CompletableFuture.class
        || declared == CompletionStage.class
        || isPublisher(declared);
  }

  static boolean isPublisher(Class<?> declared) {
    return REACTOR && List.of(MONO, FLUX, PUBLISHER).contains(declared.getName());
  }

  static boolean isResponse(Class<?> type) {
    return type.getName().equals("org.springframework.http.ResponseEntity");
  }

  /** Whether the content of a result is yet to come. */
  static boolean isLater(@Nullable Object result) {
    if (result != null && isResponse(result.getClass())) {
      return isLater(Responses.body(result));
    }
    return result instanceof Callable
        || result instanceof CompletionStage
        || (REACTOR && Publishers.is(result));
  }

  /**
   * Returns what to hand out in place of the result.
   *
   * @param check gets each content once it is there, and throws to refuse it
   * @param mayBlock tells whether the check of a publisher's content has to leave an event loop
   */
  static @Nullable Object guard(
      @Nullable Object result,
      Consumer<@Nullable Object> check,
      Predicate<@Nullable Object> mayBlock) {
    if (result instanceof Stream<?> stream) {
      // Read now, within its transaction and before a response has begun.
      try (stream) {
        List<?> items = stream.toList();
        check.accept(items);
        return items.stream();
      }
    }
    // Before Callable, which some publishers also are.
    if (result != null && REACTOR && Publishers.is(result)) {
      return Publishers.guard(result, check, mayBlock);
    }
    if (result instanceof Callable<?> callable) {
      return (Callable<@Nullable Object>) () -> guard(callable.call(), check, mayBlock);
    }
    if (result instanceof CompletionStage<?> stage) {
      return stage.<@Nullable Object>thenApply(content -> guard(content, check, mayBlock));
    }

    if (result != null && isResponse(result.getClass())) {
      return Responses.guard(result, check, mayBlock);
    }
    check.accept(result);
    return result;
  }

  private static final class Responses {
    static @Nullable Object body(Object response) {
      return ((ResponseEntity<?>) response).getBody();
    }

    @SuppressWarnings("ReferenceEquality") // Only a body that was replaced needs a new response.
    static Object guard(
        Object result, Consumer<@Nullable Object> check, Predicate<@Nullable Object> mayBlock) {
      ResponseEntity<?> response = (ResponseEntity<?>) result;
      Object body = LaterResults.guard(response.getBody(), check, mayBlock);
      return body == response.getBody()
          ? response
          : new ResponseEntity<>(body, response.getHeaders(), response.getStatusCode());
    }
  }

  private static final class Publishers {
    static boolean is(@Nullable Object result) {
      return result instanceof Publisher;
    }

    /** A flux may never end, so each of its elements is a decision of its own. */
    static Object guard(
        Object result, Consumer<@Nullable Object> check, Predicate<@Nullable Object> mayBlock) {
      Function<@Nullable Object, Mono<Object>> each =
          item ->
              OffLoop.call(mayBlock.test(item), () -> LaterResults.guard(item, check, mayBlock));
      Mono<Object> none = Mono.defer(() -> each.apply(null));
      return result instanceof Mono<?> mono
          ? mono.flatMap(each).switchIfEmpty(none)
          : Flux.from((Publisher<?>) result).concatMap(each).switchIfEmpty(none);
    }
  }
}
