package dev.bylaw.spring.cluster;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A Redis server from Debian's package, on a loopback port. It saves nothing. Its log is in {@code
 * target/redis-PORT-*}.
 */
public final class Redis implements AutoCloseable {
  public static final String HOST = Processes.LOOPBACK;
  public static final String PASSWORD = "secret";

  public final int port = Processes.freePort();

  private final Path directory =
      Files.createTempDirectory(Path.of("target"), "redis-" + port + "-");
  private final List<String> server = new ArrayList<>(List.of("redis-server", "redis.conf"));
  private Process process;

  /** Starts a server with these further lines in its configuration. */
  public Redis(String... settings) throws Exception {
    this(List.of(), settings);
  }

  private Redis(List<String> arguments, String... settings) throws Exception {
    List<String> lines = new ArrayList<>(List.of("port " + port, "bind " + HOST));
    lines.add("requirepass " + PASSWORD);
    if (arguments.isEmpty()) {
      lines.addAll(List.of("masterauth " + PASSWORD, "save ''", "repl-diskless-sync-delay 0"));
    }
    lines.addAll(List.of(settings));
    Files.write(directory.resolve("redis.conf"), lines);
    server.addAll(arguments);
    start();
  }

  /** Starts a server that a client reaches by TLS on the given port. */
  public static Redis withTls(int port, Path keys, String... settings) throws Exception {
    String openssl =
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=redis"
            + " -addext subjectAltName=IP:"
            + HOST;
    Processes.run(keys, List.of(openssl.split(" ")));
    List<String> lines = new ArrayList<>(List.of(settings));
    lines.add("tls-port " + port);
    lines.add("tls-cert-file '" + keys.resolve("cert.pem") + "'");
    lines.add("tls-key-file '" + keys.resolve("key.pem") + "'");
    lines.add("tls-auth-clients no");
    return new Redis(lines.toArray(String[]::new));
  }

  public static int freePort() throws IOException {
    return Processes.freePort();
  }

  /** Starts a replica of this server, and waits until it has caught up. */
  public Redis replica() throws Exception {
    Redis replica = new Redis("replicaof " + HOST + " " + port);
    replica.awaitReply("master_link_status:up", "INFO", "replication");
    return replica;
  }

  /** Starts a Sentinel that knows this server as {@code main}, and fails over only when told to. */
  public Redis sentinel() throws Exception {
    return new Redis(
        List.of("--sentinel"),
        "sentinel monitor main " + HOST + " " + port + " 1",
        "sentinel auth-pass main " + PASSWORD,
        "sentinel down-after-milliseconds main 600000");
  }

  public void start() throws Exception {
    process =
        new ProcessBuilder(server)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("redis.log").toFile())
            .start();
    awaitReply("PONG", "PING");
  }

  public String address() {
    return HOST + ":" + port;
  }

  /** Runs {@code redis-cli} with these words, and returns its output. */
  public String command(String... words) throws Exception {
    List<String> command = new ArrayList<>(List.of("redis-cli", "-h", HOST));
    command.addAll(List.of("-p", "" + port, "-a", PASSWORD, "--no-auth-warning"));
    command.addAll(List.of(words));
    return Processes.run(directory, command).strip();
  }

  /** Repeats a command until its reply contains a text. */
  public void awaitReply(String text, String... words) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .ignoreExceptions()
        .until(() -> command(words), reply -> reply.contains(text));
  }

  /** Makes the server silent, with its connections still open, or wakes it again. */
  public void freeze(boolean frozen) throws Exception {
    Processes.run(directory, List.of("kill", frozen ? "-STOP" : "-CONT", "" + process.pid()));
  }

  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
