package dev.bylaw.spring.ai.mcp;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Scannable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Follows a blocking tool to the thread on which Spring AI or the SDK runs it, with {@code
 * subscribeOn}, so that the checks inside it know their caller.
 *
 * <p>Reactor's hook is global, but it touches one task: the first that is scheduled while such a
 * tool is being subscribed to. Work that the tool itself schedules inherits nothing.
 */
final class ThreadHandOver {
  private static final ThreadLocal<@Nullable UnaryOperator<Runnable>> NEXT_TASK =
      new ThreadLocal<>();

  static {
    Schedulers.onScheduleHook(ThreadHandOver.class.getName(), ThreadHandOver::decorate);
  }

  private ThreadHandOver() {}

  /** Subscribes to a tool's result, and decorates the task that moves it to another thread. */
  static Disposable during(
      Mono<?> result, UnaryOperator<Runnable> decorator, Supplier<Disposable> subscription) {
    if (!changesThread(result)) {
      return subscription.get();
    }
    NEXT_TASK.set(decorator);
    try {
      return subscription.get();
    } finally {
      NEXT_TASK.remove();
    }
  }

  private static boolean changesThread(Mono<?> result) {
    Scannable last = Scannable.from(result);
    return Stream.concat(Stream.of(last), last.parents())
        .anyMatch(step -> step.scan(Scannable.Attr.RUN_ON) != null);
  }

  private static Runnable decorate(Runnable task) {
    UnaryOperator<Runnable> decorator = NEXT_TASK.get();
    if (decorator == null) {
      return task;
    }
    NEXT_TASK.remove();
    return decorator.apply(task);
  }
}
