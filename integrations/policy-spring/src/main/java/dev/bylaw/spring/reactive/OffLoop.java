package dev.bylaw.spring.reactive;

import dev.bylaw.spring.enforce.Blocking;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.web.context.request.RequestContextHolder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.ContextView;

/** Runs what may block on a virtual thread, which holds no thread of the system while it waits. */
public final class OffLoop {

  private static final ThreadFactory THREADS =
      Thread.ofVirtual().name("bylaw-check").inheritInheritableThreadLocals(false).factory();

  /** Starts each task on a thread of its own. */
  public static final Executor EXECUTOR = task -> THREADS.newThread(task).start();

  private static final ScopedValue<ContextView> SUBSCRIBER = ScopedValue.newInstance();

  private OffLoop() {}

  /** Runs work at each subscription: in place, unless it may block. Null completes empty. */
  public static <T> Mono<T> call(boolean mayBlock, Supplier<? extends @Nullable T> work) {
    if (!mayBlock) {
      return Mono.fromSupplier(work);
    }
    return Mono.create(sink -> {
      // A servlet request's own thread may block, and holds its persistence context.
      if (RequestContextHolder.getRequestAttributes() != null
          && !Schedulers.isInNonBlockingThread()) {
        run(work, sink);
      } else {
        EXECUTOR.execute(() -> run(work, sink));
      }
    });
  }

  /**
   * Waits for a publisher's value, or for all its values, in the context of the subscriber whose
   * work this is. Anything else, and anything outside such work, is returned as it is.
   */
  public static @Nullable Object await(@Nullable Object value) {
    if (!(value instanceof Publisher<?> publisher) || !SUBSCRIBER.isBound()) {
      return value;
    }
    Mono<?> content = publisher instanceof Mono<?> one ? one : Flux.from(publisher).collectList();
    return content.contextWrite(SUBSCRIBER.get()).block();
  }

  private static <T> void run(Supplier<? extends @Nullable T> work, MonoSink<T> sink) {
    AtomicBoolean cancelled = new AtomicBoolean();
    sink.onCancel(() -> cancelled.set(true));
    T result;
    try {
      result =
          Blocking.abandonedWhen(cancelled::get)
              .where(SUBSCRIBER, sink.contextView())
              .call(work::get);
    } catch (RuntimeException | Error e) {
      sink.error(e);
      return;
    }
    sink.success(result);
  }
}
