package dev.bylaw.spring.webflux;

import dev.bylaw.Decision;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.CallerSnapshot;
import dev.bylaw.spring.reactive.OffLoop;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * One call of a handler, during which its thread carries the caller.
 *
 * <p>The thread stops doing so as soon as the handler has returned. What runs after that may drive
 * other callers' pipelines, as a shared cache or a connection pool does.
 */
final class Invocation implements CallContext.Grant {

  /**
   * Stands in for WebFlux's scheduler of blocking handlers. That is the one hook between the last
   * argument, which may arrive on any thread, and the handler. Its tasks are the subscribers
   * themselves, so each finds its own invocation in its context.
   */
  static final Scheduler SCHEDULER = new ByContext();

  private final CallerSnapshot caller;
  private final Scheduler configured;
  private final boolean offLoop;
  private volatile @Nullable Entered entered;
  private volatile @Nullable Supplier<PolicyDeniedException> refusal;

  private record Entered(Thread thread, Runnable restore) {}

  /**
   * Creates an invocation.
   *
   * @param configured where the application wants this handler to run; null for in place
   * @param mayBlock whether the checks within it may block
   */
  Invocation(CallerSnapshot caller, @Nullable Scheduler configured, boolean mayBlock) {
    this.caller = caller.as(caller.authentication(), caller.outer().under(this));
    this.configured = configured != null ? configured : Schedulers.immediate();
    this.offLoop = mayBlock && configured == null;
  }

  /** Calls a handler that takes no arguments which have yet to arrive. */
  <T> Mono<T> call(Supplier<Mono<T>> handler) {
    return OffLoop.<Mono<T>>call(offLoop, () -> caller.call(handler)).flatMap(result -> result);
  }

  /** Restores the thread, if it is the one that carries the caller. */
  void leave() {
    Entered own = entered;
    if (own != null && own.thread().equals(Thread.currentThread())) {
      entered = null;
      own.restore().run();
    }
  }

  /** The latest refusal that the handler has met, if any. */
  @Nullable PolicyDeniedException refusal() {
    Supplier<PolicyDeniedException> latest = refusal;
    return latest != null ? latest.get() : null;
  }

  @Override
  public @Nullable Decision decision() {
    return null;
  }

  @Override
  public void refusedWithin(Supplier<PolicyDeniedException> refusal) {
    this.refusal = refusal;
  }

  private Disposable invoke(Runnable handler) {
    Runnable carrying =
        () -> {
          entered = new Entered(Thread.currentThread(), caller.enter());
          try {
            handler.run();
          } finally {
            leave();
          }
        };
    if (offLoop) {
      OffLoop.EXECUTOR.execute(carrying);
      return Disposables.single();
    }
    return configured.schedule(carrying);
  }

  private static @Nullable Invocation of(Runnable task) {
    return task instanceof CoreSubscriber<?> subscriber
        ? subscriber.currentContext().getOrDefault(Invocation.class, null)
        : null;
  }

  private static final class ByContext implements Scheduler {

    /** WebFlux publishes a handler's arguments here. */
    @Override
    public Disposable schedule(Runnable task) {
      Invocation invocation = of(task);
      return invocation != null ? invocation.invoke(task) : Schedulers.immediate().schedule(task);
    }

    /** It subscribes to the whole handling on a worker, which needs no caller. */
    @Override
    public Worker createWorker() {
      return new Worker() {
        @Override
        public Disposable schedule(Runnable task) {
          Invocation invocation = of(task);
          return (invocation != null ? invocation.configured : Schedulers.immediate())
              .schedule(task);
        }

        @Override
        public void dispose() {}
      };
    }
  }
}
