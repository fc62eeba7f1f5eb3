package dev.bylaw.spring.jdbc;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.springframework.util.ReflectionUtils;

/** Threads that know nothing of their callers, so that a router sends them all to one place. */
final class OwnThreads implements AutoCloseable {
  private final ExecutorService threads;

  OwnThreads(String name) {
    threads =
        Executors.newCachedThreadPool(
            task -> {
              Thread thread = new Thread(null, task, name, 0, /* inheritThreadLocals= */ false);
              thread.setDaemon(true);
              return thread;
            });
  }

  /** Waits for the work, and throws what it throws. */
  <T> T call(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, threads).join();
    } catch (CompletionException failure) {
      if (failure.getCause() != null) {
        ReflectionUtils.rethrowRuntimeException(failure.getCause());
      }
      throw failure;
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
