package dev.bylaw.spring.jdbc;

import static dev.bylaw.spring.cluster.Races.race;
import static dev.bylaw.spring.jdbc.InitializeSchema.ALWAYS;
import static dev.bylaw.spring.jdbc.InitializeSchema.EMBEDDED;
import static dev.bylaw.spring.jdbc.InitializeSchema.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bylaw.spring.cluster.DatabaseServer;
import dev.bylaw.spring.cluster.NeedsServers;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The scripts of "notes" stand for a feature with three versions. */
class SchemaTests {
  @AutoClose private final Database database = open(Pools.h2Url());

  @Test
  void missingTablesNameTheScriptAndTheChoices() {
    assertThatIllegalStateException()
        .isThrownBy(() -> notes(1).prepare(database, NEVER))
        .withMessage(
            "The database has no tables for Bylaw's notes. Run"
                + " classpath:dev/bylaw/spring/schema/notes-1.sql with your migrations, or set"
                + " policy.notes.initialize-schema=always, or do without.");
  }

  @Test
  void olderTablesNameTheScriptsThatTheyLack() {
    notes(1).prepare(database, EMBEDDED);

    assertThatIllegalStateException()
        .isThrownBy(() -> notes(3).prepare(database, NEVER))
        .withMessageStartingWith(
            "The database holds version 1 of the tables for Bylaw's notes, and this release needs 3."
                + " Run classpath:dev/bylaw/spring/schema/notes-2.sql and then"
                + " classpath:dev/bylaw/spring/schema/notes-3.sql with");
  }

  @Test
  void instancesThatStartTogetherRunEachMissingScriptOnce() {
    assertMigratesOnce(database);
  }

  @NeedsServers
  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MYSQL", "MARIADB"})
  void soTheyDoOnEachServer(DatabaseServer server) {
    try (Database real = open(server.newDatabase())) {
      assertMigratesOnce(real);
    }
  }

  @Test
  void newerTablesAreNeitherUsedNorOverwritten() {
    notes(2).prepare(database, EMBEDDED);

    assertThatIllegalStateException()
        .isThrownBy(() -> notes(1).prepare(database, ALWAYS))
        .withMessageContaining("holds version 2")
        .withMessageContaining("works with version 1");
  }

  @Test
  void aFileIsNotEmbeddedAsBootUnderstandsIt(@TempDir Path folder) {
    try (Database file = open("jdbc:h2:" + folder.resolve("db"))) {
      assertThatIllegalStateException().isThrownBy(() -> notes(1).prepare(file, EMBEDDED));

      notes(1).prepare(file, ALWAYS);
      assertThat(notes(1).isInstalled(file)).isTrue();
    }
  }

  @Test
  void anH2UserWhoCannotMakeCommitsDurableIsRefused(@TempDir Path folder) {
    String url = "jdbc:h2:" + folder.resolve("db");
    try (Database admins = open(url);
        Database clerks = open(url + ";USER=clerk;PASSWORD=secret")) {
      admins.write(sql -> sql.sql("CREATE USER clerk PASSWORD 'secret'").update());

      assertThatIllegalStateException()
          .isThrownBy(() -> notes(1).prepare(clerks, NEVER))
          .withMessageStartingWith("The H2 user may not run CHECKPOINT");
    }
  }

  @Test
  @NeedsServers
  void mySqlIsToldOfItsOwnScript() {
    try (Database mysql = open(DatabaseServer.MYSQL.newDatabase())) {
      assertThatIllegalStateException()
          .isThrownBy(() -> notes(1).prepare(mysql, EMBEDDED))
          .withMessageContaining("schema/notes-1-mysql.sql");
    }
  }

  @Test
  @NeedsServers
  void aConnectionThatWouldLoseCharactersIsRefused() {
    try (Database latin = open(DatabaseServer.MYSQL.newDatabase() + "&characterEncoding=latin1")) {
      assertThatIllegalStateException()
          .isThrownBy(() -> notes(1).prepare(latin, ALWAYS))
          .withMessageStartingWith("The connection's character set is not utf8mb4");
    }
  }

  private static void assertMigratesOnce(Database database) {
    notes(1).prepare(database, ALWAYS);
    database.write(sql -> sql.sql("INSERT INTO note VALUES ('1')").update());

    race(
        3,
        i -> {
          notes(3).prepare(database, ALWAYS);
          return i;
        });

    String note =
        database.transact(sql -> sql.sql("SELECT * FROM note").query(String.class).single());
    assertThat(note).isEqualTo("1 2 3");
    assertThat(notes(3).isInstalled(database)).isTrue();
  }

  private static Schema notes(int version) {
    return new Schema("notes", version, "do without");
  }

  private static Database open(String url) {
    return new Database(Pools.of(url), "test", null, false);
  }
}
