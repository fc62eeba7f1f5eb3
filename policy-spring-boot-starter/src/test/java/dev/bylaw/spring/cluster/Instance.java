package dev.bylaw.spring.cluster;

import static org.awaitility.Awaitility.await;

import dev.bylaw.spring.cluster.Client.Reply;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The {@link Shop} in a JVM of its own. Its log is {@code target/instance-PORT.log}. */
public final class Instance implements AutoCloseable {
  public final Client client = new Client(Processes.freePort());
  private final ProcessBuilder command;
  private Process process;

  Instance(Postgres postgres) throws IOException {
    this(
        "--spring.datasource.url=" + postgres.url(),
        "--spring.datasource.hikari.maximum-pool-size=2",
        "--management.health.db.enabled=false",
        "--policy.approvals.initialize-schema=always",
        "--policy.repository.enabled=true",
        "--policy.repository.may-grant=*",
        "--policy.repository.initialize-schema=always");
  }

  public Instance(String... settings) throws IOException {
    command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx256m",
                Shop.class.getName(),
                "--" + Shop.CONFIG,
                "--server.port=" + client.port())
            .redirectErrorStream(true)
            .redirectOutput(
                Redirect.appendTo(
                    Path.of("target", "instance-" + client.port() + ".log").toFile()));
    command.command().addAll(List.of(settings));
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    start();
  }

  public void start() throws IOException {
    process = command.start();
  }

  public void awaitStarted() {
    await()
        .atMost(Duration.ofMinutes(4))
        .failFast("The instance on port " + client.port() + " ended", () -> !process.isAlive())
        .ignoreExceptions()
        .until(() -> get("admin@ops", "/shop/open").status() == 200);
  }

  void awaitHealth(String indicator, String status) {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(
            () ->
                get("admin@ops", "/actuator/health/" + indicator).json().path("status").asString(),
            status::equals);
  }

  public Reply get(String user, String path) throws IOException, InterruptedException {
    return client.get(user, path);
  }

  /** Begins a graceful shutdown, as {@code kill} does. */
  public void terminate() {
    process.toHandle().destroy();
  }

  /** As {@code kill -9}. */
  @Override
  public void close() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }
}
