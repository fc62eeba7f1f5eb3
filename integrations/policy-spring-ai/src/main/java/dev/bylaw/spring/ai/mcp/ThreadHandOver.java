package dev.bylaw.spring.ai.mcp;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.ai.internal.ToolRun;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reactor.core.Disposable;
import reactor.core.Scannable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;

/**
 * Follows a blocking tool to the thread on which Spring AI or the SDK runs it, with {@code
 * subscribeOn}, so that the checks inside it know their caller.
 *
 * <p>Reactor's hook is global, but it touches one task: the first that is scheduled while such a
 * tool is being subscribed to. Work that the tool itself schedules inherits nothing.
 */
final class ThreadHandOver {
  static {
    Schedulers.onScheduleHook(ThreadHandOver.class.getName(), ThreadHandOver::decorate);
  }

  private ThreadHandOver() {}

  /** Subscribes to a tool's result, and decorates the task that moves it to another thread. */
  static <T> Disposable subscribe(
      Mono<T> result, ToolRun run, UnaryOperator<Runnable> decorator, MonoSink<T> sink) {
    run.swapHandOver(changesThread(result) ? decorator : null);
    try {
      Mono<T> inContext = result.contextWrite(sink.contextView());
      return inContext.subscribe(sink::success, sink::error, sink::success);
    } finally {
      run.swapHandOver(null);
    }
  }

  private static boolean changesThread(Mono<?> result) {
    Scannable last = Scannable.from(result);
    return Stream.concat(Stream.of(last), last.parents())
        .anyMatch(step -> step.scan(Scannable.Attr.RUN_ON) != null);
  }

  private static Runnable decorate(Runnable task) {
    UnaryOperator<Runnable> decorator =
        CallContext.current().grant() instanceof ToolRun run ? run.swapHandOver(null) : null;
    return decorator != null ? decorator.apply(task) : task;
  }
}
