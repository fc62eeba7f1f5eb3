package dev.bylaw.spring.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A PostgreSQL server from Debian's package, with a new database, on a loopback port. */
public final class Postgres implements AutoCloseable {
  /** The server refuses to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final Path directory = Files.createTempDirectory("bylaw-postgres");
  private final int port = Processes.freePort();
  private final Path programs;

  /** Starts the server. */
  public Postgres() throws Exception {
    this(debiansPrograms());
  }

  /** Starts conda-forge's server, which has pgvector. Its user cannot enter root's home. */
  public static Postgres withPgvector() throws Exception {
    Path home = ROOT ? Path.of("/opt") : Path.of(System.getenv("HOME"), ".cache");
    return new Postgres(home.resolve("bylaw/pgvector/bin"));
  }

  private Postgres(Path programs) throws Exception {
    this.programs = programs;
    if (ROOT) {
      Processes.run(directory, List.of("chown", "postgres", "."));
    }
    run("initdb", "-D", "data", "-U", "bylaw", "-A", "trust", "-E", "UTF8", "--no-sync");
    start();
  }

  /** The JDBC address, with the user. */
  public String url() {
    return url("postgres");
  }

  String url(String database) {
    return "jdbc:postgresql://" + Processes.LOOPBACK + ":" + port + "/" + database + "?user=bylaw";
  }

  void start() throws Exception {
    String options = "-h " + Processes.LOOPBACK + " -p " + port + " -k ''";
    run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options);
  }

  /** Stops without a checkpoint, so that the next start must recover. */
  void crash() throws Exception {
    run("pg_ctl", "stop", "-D", "data", "-m", "immediate");
  }

  @Override
  public void close() throws Exception {
    crash();
    FileSystemUtils.deleteRecursively(directory);
  }

  private static Path debiansPrograms() throws IOException {
    try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .max(Comparator.naturalOrder())
          .orElseThrow();
    }
  }

  private void run(String program, String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("runuser", "-u", "postgres", "--"));
    }
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(arguments));
    Processes.run(directory, command);
  }
}
