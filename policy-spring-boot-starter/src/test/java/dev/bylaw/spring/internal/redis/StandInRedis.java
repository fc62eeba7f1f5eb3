package dev.bylaw.spring.internal.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * As much of Redis as Lettuce and Bucket4j use, for builds without the server. {@code ClusterTests}
 * covers the real one.
 */
final class StandInRedis implements AutoCloseable {
  final Map<String, String> values = new ConcurrentHashMap<>();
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
      case "GET" -> {
        String value = values.get(command.get(1));
        yield value == null ? "$-1" : "$" + value.length() + "\r\n" + value;
      }
      case "EVAL" -> {
        // The script, 1, the key, the old value if there was one, the new value, its time to live.
        boolean swapped =
            command.size() == 6
                ? values.putIfAbsent(command.get(3), command.get(4)) == null
                : values.replace(command.get(3), command.get(4), command.get(5));
        yield swapped ? ":1" : ":0";
      }
      default -> "+OK";
    };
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
