package dev.bylaw.benchmarks;

import dev.bylaw.benchmarks.RouteWorkload.Input;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * The client of two servers, one without the starter and one with 1,000 statements. A machine's
 * speed drifts by more than the policies cost, so the two take turns in short slices.
 */
@Warmup(iterations = 8, time = 5)
@Measurement(iterations = 8, time = 5)
@Threads(2)
@SuppressWarnings("NullAway.Init")
public abstract class TakingTurns extends Timed {

  private static final long SLICE_NANOS = 50_000_000;
  static final RouteWorkload WORKLOAD = RouteWorkload.of(1000);
  private static final List<Input> ALLOWED =
      WORKLOAD.inputs().stream().filter(Input::allowed).toList();

  /** How many requests each server answered in its half of the time. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Answered {
    public long open;
    public long guarded;

    @Setup(Level.Iteration)
    public void reset() {
      open = 0;
      guarded = 0;
    }
  }

  private final List<byte[]> requests = ALLOWED.stream().map(TakingTurns::bytes).toList();
  private final byte[] buffer = new byte[4096];
  private Socket open;
  private Socket guarded;

  private static byte[] bytes(Input input) {
    return "%s %s HTTP/1.1\r\nHost: localhost\r\nX-User: %s\r\n\r\n"
        .formatted(input.method(), input.path(), input.user())
        .getBytes(StandardCharsets.US_ASCII);
  }

  void connect(
      ConfigurableApplicationContext openServer, ConfigurableApplicationContext guardedServer)
      throws IOException {
    byte[] denied =
        bytes(
            WORKLOAD.inputs().stream().filter(input -> !input.allowed()).findFirst().orElseThrow());
    try (Socket probe = connect(guardedServer)) {
      agree(isOk(probe, denied), false, 0);
    }
    open = connect(openServer);
    guarded = connect(guardedServer);
    agree(isOk(open, denied), true, 0);
  }

  private static Socket connect(ConfigurableApplicationContext server) throws IOException {
    Socket socket =
        new Socket(
            InetAddress.getLoopbackAddress(),
            server.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(30_000);
    return socket;
  }

  @TearDown
  public void disconnect() throws IOException {
    open.close();
    guarded.close();
  }

  @Benchmark
  public boolean request(Answered answered) throws IOException {
    boolean guardedTurn = System.nanoTime() / SLICE_NANOS % 2 == 0;
    answered.guarded += guardedTurn ? 1 : 0;
    answered.open += guardedTurn ? 0 : 1;
    int i = next() % requests.size();
    return agree(isOk(guardedTurn ? guarded : open, requests.get(i)), true, i);
  }

  /** Sends a request, and if the status is 200, reads on to the end of the body. */
  private boolean isOk(Socket connection, byte[] request) throws IOException {
    connection.getOutputStream().write(request);
    int size = 0;
    do {
      int read = connection.getInputStream().read(buffer, size, buffer.length - size);
      if (read <= 0) {
        throw new IOException("The response ended early");
      }
      size += read;
      if (size > "HTTP/1.1 2".length() && buffer["HTTP/1.1 ".length()] != '2') {
        return false;
      }
    } while (size < 3
        || buffer[size - 3] != '\n'
        || buffer[size - 2] != 'o'
        || buffer[size - 1] != 'k');
    return true;
  }
}
