package dev.bylaw.spring.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * As much of Redis as the limiters use, for builds without the server. Its clock stands still. The
 * tests marked {@code NeedsServers} cover the real one.
 */
final class StandInRedis implements AutoCloseable {
  final Map<String, Duration> debts = new ConcurrentHashMap<>();
  volatile boolean silent;

  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  StandInRedis() throws IOException {
    threads.execute(this::serve);
  }

  int port() {
    return server.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdown();
  }

  private void serve() {
    try (Socket socket = server.accept()) {
      threads.execute(this::serve);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      while (true) {
        List<String> command = new ArrayList<>();
        for (int words = length(in); words > 0; words--) {
          command.add(new String(in.readNBytes(length(in)), ISO_8859_1));
          in.skipNBytes(2);
        }
        while (silent) {
          Thread.sleep(10);
        }
        socket.getOutputStream().write((reply(command) + "\r\n").getBytes(ISO_8859_1));
      }
    } catch (IOException | InterruptedException closed) {
      // The client or the test has finished.
    }
  }

  private String reply(List<String> command) {
    return switch (command.get(0)) {
      case "HELLO" -> "-ERR unknown command 'HELLO'";
      case "PING" -> "+PONG";
      case "EVAL" -> eval(command);
      default -> "+OK";
    };
  }

  /** The words: EVAL, the script, 1, the key, the interval, the tolerance, whether to take. */
  private synchronized String eval(List<String> words) {
    Duration debt = debts.getOrDefault(words.get(3), Duration.ZERO);
    Duration wait = debt.minus(duration(words, 6));
    if (wait.compareTo(Duration.ZERO) > 0) {
      return "*2\r\n:" + wait.getSeconds() + "\r\n:" + wait.getNano();
    }
    if (words.get(8).equals("1")) {
      debts.put(words.get(3), debt.plus(duration(words, 4)));
    }
    return "*2\r\n:0\r\n:0";
  }

  private static Duration duration(List<String> words, int at) {
    return Duration.ofSeconds(Long.parseLong(words.get(at)), Long.parseLong(words.get(at + 1)));
  }

  private static int length(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.append((char) next);
    }
    return Integer.parseInt(line.substring(1).strip());
  }
}
