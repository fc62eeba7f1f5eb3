package dev.bylaw.spring.redis;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Puts a loopback port at a distance: replies arrive later, and no less of them at once. */
final class Relay implements AutoCloseable {
  volatile Duration delay;

  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService readers = Executors.newCachedThreadPool();
  private final int target;

  Relay(int target, Duration delay) throws IOException {
    this.target = target;
    this.delay = delay;
    readers.execute(this::serve);
  }

  int port() {
    return server.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    server.close();
    readers.shutdown();
  }

  private void serve() {
    try (Socket client = server.accept();
        Socket redis = new Socket(InetAddress.getLoopbackAddress(), target)) {
      client.setTcpNoDelay(true);
      redis.setTcpNoDelay(true);
      readers.execute(this::serve);
      readers.execute(() -> sendLater(redis, client));
      client.getInputStream().transferTo(redis.getOutputStream());
    } catch (IOException closed) {
      // The client or the test has finished.
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A write fails only once the client has gone.
  private void sendLater(Socket from, Socket to) {
    ExecutorService writer = Executors.newSingleThreadExecutor();
    byte[] buffer = new byte[65_536];
    try {
      for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
        byte[] bytes = Arrays.copyOf(buffer, length);
        long due = System.nanoTime() + delay.toNanos();
        writer.submit(() -> {
          TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
          to.getOutputStream().write(bytes);
          return null;
        });
      }
    } catch (IOException closed) {
      // The client or the test has finished.
    } finally {
      writer.shutdownNow();
    }
  }
}
