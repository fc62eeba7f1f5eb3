package dev.bylaw.spring.support;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.support.TaskUtils;

/**
 * Repeats a task on a thread of its own while the application runs. The application's scheduler
 * will not do: there may be none, and its one default thread may be busy for hours.
 */
public class Repeater implements SmartLifecycle, AutoCloseable {
  /** Within the life of connection factories, whose phase is 0, and around the web server's. */
  private static final int PHASE = 1;

  private final String name;
  private final Duration pause;
  private final Runnable task;
  private volatile @Nullable ScheduledExecutorService executor;

  /** Once started, runs the task at once and then after each pause. A failure is logged. */
  public Repeater(String name, Duration pause, Runnable task) {
    this.name = name;
    this.pause = pause;
    this.task = TaskUtils.decorateTaskWithErrorHandler(task, null, true);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The task cannot fail, and stop() cancels it.
  public synchronized void start() {
    if (executor == null) {
      CustomizableThreadFactory threads = new CustomizableThreadFactory(name + "-");
      threads.setDaemon(true);
      ScheduledExecutorService started = Executors.newSingleThreadScheduledExecutor(threads);
      executor = started;
      started.scheduleWithFixedDelay(task, 0, pause.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  /** Does not interrupt a running task, since an interrupt makes H2 close its file. */
  @Override
  public synchronized void stop() {
    if (executor != null) {
      executor.shutdown();
      executor = null;
    }
  }

  @Override
  public boolean isRunning() {
    return executor != null;
  }

  @Override
  public int getPhase() {
    return PHASE;
  }

  @Override
  public void close() {
    stop();
  }
}
