package dev.bylaw.spring.ai.retrieval;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.query.UntranslatableException;
import dev.bylaw.spring.ai.RetrievalGuard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.security.core.context.SecurityContextHolder;

/** A store that the guard does not know, and so gives a filter with plain words only. */
class OtherStoreRetrievalTests {
  private final List<SearchRequest> requests = new ArrayList<>();

  private final VectorStore store =
      new SimpleVectorStore(SimpleVectorStore.builder(new NumberEmbeddings())) {
        @Override
        public List<Document> doSimilaritySearch(SearchRequest request) {
          requests.add(request);
          return super.doSimilaritySearch(request);
        }
      };

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @ParameterizedTest
  @CsvSource({
    "ann@example.org, true",
    "o'brien, false",
    "a OR b, false",
    "a|b, false",
    "007, false"
  })
  void onlyAPlainWordOfTheCallersReachesTheStore(String name, boolean reaches) {
    add(3, i -> i == 2 ? name : "bob");
    signIn(name);

    assertThat(search(RetrievalContract.OWN)).containsExactly("d2");
    assertThat(requests.get(0).hasFilterExpression()).isEqualTo(reaches);
  }

  @Test
  void eitherSideOfAnOrIsFoundWhetherOrNotTheStoreCanTestIt() {
    add(3, i -> List.of("bob", "ann", "all").get(i));
    signIn("ann");

    assertThat(search(RetrievalContract.OWN + " or resource.owner == 'all'")).hasSize(2);
    assertThat(search(RetrievalContract.OWN + " or resource.owner.endsWith('ll')")).hasSize(2);
    assertThat(search(RetrievalContract.OWN + " and resource.owner.endsWith('n')")).hasSize(1);
  }

  @Test
  void aSearchThatCannotGetToTheEndFailsRatherThanComesShort() {
    add(1100, i -> "bob");
    signIn("ann");

    assertThatThrownBy(() -> search("resource.owner.startsWith('a')"))
        .isInstanceOf(UntranslatableException.class)
        .hasMessageContaining("nearest documents");
    assertThat(requests).extracting(SearchRequest::getTopK).containsExactly(2, 16, 128, 1000);
  }

  private void add(int count, IntFunction<String> owner) {
    store.add(
        IntStream.range(0, count)
            .mapToObj(i -> new Document("d" + i, Map.of("owner", owner.apply(i))))
            .toList());
  }

  private List<String> search(String condition) {
    List<String> found = new ArrayList<>();
    RetrievalContract.reading(condition)
        .run(context -> {
          VectorStore guarded = context.getBean(RetrievalGuard.class).guard(store, "doc:read");
          found.addAll(RetrievalContract.texts(guarded, RetrievalContract.top(2)));
        });
    return found;
  }
}
