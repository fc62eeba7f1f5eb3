package dev.bylaw.spring.internal.support;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.support.TaskUtils;

/**
 * Repeats a task on a thread of its own. The application's scheduler will not do: there may be
 * none, and its one default thread may be busy for hours.
 */
public final class Repeater implements AutoCloseable {
  private final ScheduledExecutorService executor;

  /** Starts no thread yet. */
  public Repeater(String name) {
    CustomizableThreadFactory threads = new CustomizableThreadFactory(name + "-");
    threads.setDaemon(true);
    executor = Executors.newSingleThreadScheduledExecutor(threads);
  }

  /** Runs the task after the delay, and then after each pause. A failure is logged. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task cannot fail, and close() cancels it.
  public void start(Duration delay, Duration pause, Runnable task) {
    executor.scheduleWithFixedDelay(
        TaskUtils.decorateTaskWithErrorHandler(task, null, true),
        delay.toNanos(),
        pause.toNanos(),
        TimeUnit.NANOSECONDS);
  }

  /** Does not interrupt a running task, since an interrupt makes H2 close its file. */
  @Override
  public void close() {
    executor.shutdown();
  }
}
