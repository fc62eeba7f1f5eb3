package dev.bylaw.spring.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.FileSystemUtils;

/** A MySQL or MariaDB server on a loopback port, with its own default collation. */
final class MySql implements AutoCloseable {
  private final Path directory = Files.createTempDirectory("bylaw-mysql");
  private final int port = Processes.freePort();
  private final String driver;
  private final Path program;
  private Process process;

  private MySql(String driver, Path program) throws Exception {
    assertThat(program).as("Run .ci/services to install the server").isExecutable();
    this.driver = driver;
    this.program = program;
    Files.createDirectory(directory.resolve("data"));
  }

  /** Starts the MySQL that {@code .ci/services} installs. */
  static MySql mysql() throws Exception {
    MySql server =
        new MySql("mysql", Path.of(System.getenv("HOME"), ".cache/bylaw/mysql/bin/mysqld"));
    Processes.run(server.directory, server.command("--initialize-insecure"));
    return server.start("--mysqlx=OFF", "--performance-schema=OFF");
  }

  /** Starts Debian's MariaDB. Without accounts it needs no system tables. */
  static MySql mariaDb() throws Exception {
    return new MySql("mariadb", Path.of("/usr/sbin/mariadbd")).start("--skip-grant-tables");
  }

  String url(String database) {
    return "jdbc:%s://%s:%d/%s?user=root".formatted(driver, Processes.LOOPBACK, port, database);
  }

  @Override
  public void close() throws Exception {
    process.destroyForcibly().waitFor();
    FileSystemUtils.deleteRecursively(directory);
  }

  private MySql start(String... options) throws Exception {
    process =
        new ProcessBuilder(command(options))
            .redirectErrorStream(true)
            .redirectOutput(Path.of("target", driver + ".log").toFile())
            .start();
    await()
        .atMost(Duration.ofMinutes(2))
        .failFast("The server ended; see target/" + driver + ".log", () -> !process.isAlive())
        .ignoreExceptions()
        .until(() -> {
          try (Connection connection = DriverManager.getConnection(url(""))) {
            return connection.isValid(1);
          }
        });
    return this;
  }

  private List<String> command(String... options) {
    List<String> command =
        new ArrayList<>(
            List.of(
                program.toString(),
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + directory.resolve("data"),
                "--socket=" + directory.resolve("socket"),
                "--bind-address=" + Processes.LOOPBACK,
                "--port=" + port));
    command.addAll(List.of(options));
    return command;
  }
}
