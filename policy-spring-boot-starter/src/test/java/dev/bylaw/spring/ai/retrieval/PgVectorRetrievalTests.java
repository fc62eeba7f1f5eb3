package dev.bylaw.spring.ai.retrieval;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.cluster.NeedsServers;
import dev.bylaw.spring.cluster.Postgres;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.pgvector.PgVectorStore;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

@NeedsServers
class PgVectorRetrievalTests extends RetrievalContract {
  private static Postgres server;
  private static SingleConnectionDataSource database;

  @BeforeAll
  static void start() throws Exception {
    server = Postgres.withPgvector();
    database = new SingleConnectionDataSource(server.url(), true);
  }

  @AfterAll
  static void stop() throws Exception {
    database.destroy();
    server.close();
  }

  @Override
  VectorStore emptyStore() {
    PgVectorStore empty =
        PgVectorStore.builder(new JdbcTemplate(database), new NumberEmbeddings())
            .initializeSchema(true)
            .removeExistingVectorStoreTable(true)
            .indexType(PgVectorStore.PgIndexType.NONE)
            .build();
    empty.afterPropertiesSet();
    return empty;
  }

  @Test
  void theDatabaseFindsWhatIsFurtherAwayThanARecheckWouldLook() {
    List<Object> owners = List.of("ann", "o'brien \"?", 7, "7");
    addNumbered(1104, i -> Map.of("owner", i < 1100 ? "bob" : owners.get(i - 1100)));
    reading(OWN)
        .run(context -> {
          assertThat(texts(guarded(context), top(2))).containsExactly("d1100");
          signIn("o'brien \"?");
          assertThat(texts(guarded(context), top(2))).containsExactly("d1101");
          signIn("7");
          assertThat(texts(guarded(context), top(2))).containsExactlyInAnyOrder("d1102", "d1103");
        });
  }

  @Test
  void listsOrderAndInequalityAreSoughtBeyondTheNearestToo() {
    Map<String, Object> closed = Map.of("owner", "bob", "readers", List.of("bob"), "level", 9);
    Map<String, Object> open = Map.of("owner", "cy", "readers", List.of("cy", "ann"), "level", 2.5);
    addNumbered(1101, i -> i == 5 || i == 1100 ? open : closed);

    for (String condition :
        List.of(
            "resource.readers.contains(principal.id)",
            "resource.readers.containsAny({'ann', 'all'}) or " + OWN,
            "resource.level <= 3",
            "resource.level < 2.75",
            "resource.owner != 'bob'")) {
      reading(condition)
          .run(context ->
              assertThat(texts(guarded(context), top(3)))
                  .as(condition)
                  .containsExactly("d5", "d1100"));
    }
  }

  @Test
  void aDenyOfOtherOwnersNarrowsTheSearchToo() {
    addNumbered(1101, i -> Map.of("owner", i < 1100 ? "bob" : "ann"));
    with("{action: 'doc:read'}, {action: 'doc:read', effect: deny, condition: resource.owner != principal.id}")
        .run(context -> assertThat(texts(guarded(context), top(2))).containsExactly("d1100"));
  }
}
