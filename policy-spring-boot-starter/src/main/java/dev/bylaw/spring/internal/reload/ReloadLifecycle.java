package dev.bylaw.spring.internal.reload;

import dev.bylaw.spring.internal.support.Repeater;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/** Polls while the application runs, which is after the start-up has set the loader up for good. */
final class ReloadLifecycle implements SmartLifecycle {
  private final PolicyReloader reloader;
  private final Duration interval;
  private final long origin = System.nanoTime();
  private @Nullable Repeater repeater;

  ReloadLifecycle(PolicyReloader reloader, Duration interval) {
    this.reloader = reloader;
    this.interval = interval;
  }

  @Override
  public synchronized void start() {
    repeater = new Repeater("bylaw-reload");
    repeater.start(
        Duration.ZERO, interval, () -> reloader.poll(Duration.ofNanos(System.nanoTime() - origin)));
  }

  @Override
  public synchronized void stop() {
    if (repeater != null) {
      repeater.close();
      repeater = null;
    }
  }

  @Override
  public synchronized boolean isRunning() {
    return repeater != null;
  }
}
