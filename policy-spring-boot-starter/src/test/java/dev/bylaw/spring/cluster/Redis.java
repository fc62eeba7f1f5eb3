package dev.bylaw.spring.cluster;

import static org.awaitility.Awaitility.await;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Redis server from Debian's package, on a loopback port. It saves nothing. */
final class Redis implements AutoCloseable {
  static final String PASSWORD = "secret";
  static final String DATABASE = "3";

  private static final Path HERE = Path.of("target");

  final int port = Processes.freePort();
  private Process process;

  Redis() throws Exception {
    start();
  }

  void start() throws Exception {
    List<String> command = new ArrayList<>(List.of("redis-server", "--port", "" + port));
    command.addAll(List.of("--bind", Processes.LOOPBACK, "--requirepass", PASSWORD, "--save", ""));
    process =
        new ProcessBuilder(command)
            .directory(HERE.toFile())
            .redirectOutput(Redirect.DISCARD)
            .start();
    await().ignoreExceptions().until(() -> command("PING").equals("PONG"));
  }

  String command(String... words) throws Exception {
    List<String> command = new ArrayList<>(List.of("redis-cli", "-h", Processes.LOOPBACK));
    command.addAll(List.of("-p", "" + port, "-n", DATABASE, "-a", PASSWORD, "--no-auth-warning"));
    command.addAll(List.of(words));
    return Processes.run(HERE, command).strip();
  }

  /** Makes the server silent, with its connections still open, or wakes it again. */
  void freeze(boolean frozen) throws Exception {
    Processes.run(HERE, List.of("kill", frozen ? "-STOP" : "-CONT", "" + process.pid()));
  }

  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
