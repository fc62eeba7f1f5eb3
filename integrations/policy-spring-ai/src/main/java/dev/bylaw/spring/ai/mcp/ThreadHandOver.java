package dev.bylaw.spring.ai.mcp;

import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.internal.ToolRun;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
final class ThreadHandOver implements CallContext.Grant {
  static {
    Schedulers.onScheduleHook(ThreadHandOver.class.getName(), ThreadHandOver::decorate);
  }

  private final ToolRun run;
  private final AtomicReference<@Nullable UnaryOperator<Runnable>> decorator;

  private ThreadHandOver(ToolRun run, UnaryOperator<Runnable> decorator) {
    this.run = run;
    this.decorator = new AtomicReference<>(decorator);
  }

  /** Subscribes to a tool's result, and decorates the task that moves it to another thread. */
  static <T> Disposable subscribe(
      Mono<T> result, ToolRun run, UnaryOperator<Runnable> decorator, MonoSink<T> sink) {
    return CallContext.current()
        .under(changesThread(result) ? new ThreadHandOver(run, decorator) : run)
        .call(() -> result.subscribe(sink::success, sink::error, sink::success));
  }

  @Override
  public Decision decision() {
    return run.decision();
  }

  @Override
  public boolean redeem(PolicyPrincipal principal, ToolCall call) {
    return run.redeem(principal, call);
  }

  @Override
  public void refusedWithin(Supplier<PolicyDeniedException> refusal) {
    run.refusedWithin(refusal);
  }

  private static boolean changesThread(Mono<?> result) {
    Scannable last = Scannable.from(result);
    return Stream.concat(Stream.of(last), last.parents())
        .anyMatch(step -> step.scan(Scannable.Attr.RUN_ON) != null);
  }

  private static Runnable decorate(Runnable task) {
    UnaryOperator<Runnable> decorator =
        CallContext.current().grant() instanceof ThreadHandOver next
            ? next.decorator.getAndSet(null)
            : null;
    return decorator != null ? decorator.apply(task) : task;
  }
}
