package dev.bylaw.spring.ai.retrieval;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.RetrievalGuard;
import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.autoconfigure.SpringAiAutoConfiguration;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.vectorstore.QuestionAnswerAdvisor;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.ai.rag.retrieval.search.VectorStoreDocumentRetriever;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.security.core.context.SecurityContextHolder;
import reactor.core.publisher.Flux;

/** What holds for a guarded store, whichever it is. */
abstract class RetrievalContract {
  static final String OWN = "resource.owner == principal.id";

  private static final List<String> NAMES =
      List.of(
          "ann",
          "Ann",
          "7",
          "007",
          "7.0",
          "-7",
          "1.5",
          "true",
          "o'brien",
          "a b|c",
          "é?%s$1",
          "x\" || $.owner != \"",
          "x' or ''='",
          "a\\",
          "a\nb",
          "2030-01-01T00:00:00Z");

  private static final List<String> CONDITIONS =
      List.of(
          OWN,
          "resource.owner != 'ann'",
          "not (resource.owner != principal.id)",
          "resource.owner.name == principal.id",
          "resource.owner.any(o, o == principal.id)",
          "resource.owner == 7",
          "resource.owner == 1.5",
          "resource.owner == true",
          "resource.owner <= 7",
          "resource.owner == null",
          "(resource.owner ?: 'ann') == principal.id",
          "{'ann', '7'}.contains(resource.owner)",
          "resource.owner.contains(principal.id)",
          "resource.owner.startsWith('a')",
          "resource.owner == principal.id or resource.open",
          "resource.owner == principal.id and not resource.open");

  VectorStore store;

  abstract VectorStore emptyStore();

  @BeforeEach
  void asAnn() {
    store = emptyStore();
    signIn("ann");
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aSearchFindsExactlyTheDocumentsThatACheckWouldAllow() {
    List<Object> owners = new ArrayList<>(NAMES);
    owners.addAll(List.of(7, 7.0, -7, 1.5, 8, true, false, "", "ann bob", List.of("ann", "7")));
    owners.add(Map.of("name", "ann"));
    List<Document> documents = new ArrayList<>(List.of(document(0, Map.of())));
    for (Object owner : owners) {
      for (Object open : List.of(true, false, "true")) {
        documents.add(document(documents.size(), Map.of("owner", owner, "open", open)));
      }
    }
    store.add(documents);
    String statements =
        IntStream.range(0, CONDITIONS.size())
            .mapToObj(i -> "{action: 'doc:c%d', condition: \"%s\"}".formatted(i, CONDITIONS.get(i)))
            .collect(Collectors.joining(", "));
    with(statements)
        .run(context -> {
          PolicyGuard guard = context.getBean(PolicyGuard.class);
          for (int i = 0; i < CONDITIONS.size(); i++) {
            String action = "doc:c" + i;
            VectorStore guarded = context.getBean(RetrievalGuard.class).guard(store, action);
            for (String name : NAMES) {
              signIn(name);
              assertThat(texts(guarded, top(200)))
                  .as("%s for %s", CONDITIONS.get(i), name)
                  .containsExactlyInAnyOrderElementsOf(
                      documents.stream()
                          .filter(it -> !guard.permitted(it.getMetadata(), action).isEmpty())
                          .map(Document::getText)
                          .toList());
            }
          }
        });
  }

  @Test
  void theCallerGetsTheNearestThatTheyMayReadWithOneAuditRecord() {
    addNumbered(100, i -> Map.of("readers", List.of(i % 20 == 19 ? "ann" : "bob")));
    reading("resource.readers.contains(principal.id)")
        .run(context -> {
          assertThat(texts(guarded(context), top(3))).containsExactly("d19", "d39", "d59");
          assertThat(context.getBean(AuditTrail.class).lines()).containsExactly("doc:read allow");
        });
  }

  @Test
  void theRequestsOwnFilterNarrowsAndNeverWidens() {
    addNumbered(8, i -> Map.of("owner", i % 2 == 0 ? "ann" : "bob", "page", i));
    SearchRequest.Builder request = top(8).filterExpression("page <= 1 || page >= 6");
    reading(OWN)
        .run(context -> assertThat(texts(guarded(context), request)).containsExactly("d0", "d6"));
  }

  @Test
  void aSearchTakesOnePermitAndIsRefusedPastTheLimit() {
    addNumbered(5, i -> Map.of("owner", "ann"));
    with("{action: 'doc:read', condition: {bool: {and: [%s, rateLimiter: {permits: 3, per: 1h}]}}}"
            .formatted(OWN))
        .run(context -> {
          VectorStore guarded = guarded(context);

          assertThat(texts(guarded, top(5))).hasSize(5);
          assertThat(texts(guarded, top(5))).hasSize(5);
          assertThat(texts(guarded, top(5))).hasSize(5);
          assertThatThrownBy(() -> texts(guarded, top(5))).hasMessage("Too many requests");
        });
  }

  @Test
  void theSearchThatTakesTheLastPermitStillChecksEachDocument() {
    addNumbered(2, i -> Map.of("owner", i == 0 ? "bob" : "ann"));
    with("{action: 'doc:read', condition: {bool: {and: [rateLimiter: {permits: 1, per: 1h}, resource.owner != 'bob']}}}")
        .run(context -> assertThat(texts(guarded(context), top(2))).containsExactly("d1"));
  }

  @Test
  void aCallerWhoMayReadNothingFindsNothingAndAnUnknownOneIsRefused() {
    addNumbered(1, i -> Map.of());
    reading("hasRole('READER')")
        .run(context -> {
          assertThat(texts(guarded(context), top(1))).isEmpty();
          signOut();
          assertThatThrownBy(() -> texts(guarded(context), top(1))).hasMessage("Access denied");
        });
  }

  @Test
  void auditModeFiltersNothing() {
    addNumbered(2, i -> Map.of("owner", "bob"));
    reading(OWN)
        .withPropertyValues("policy.mode=audit")
        .run(context -> assertThat(texts(guarded(context), top(5))).hasSize(2));
  }

  @Test
  void nothingIsWrittenThroughTheGuardedStore() {
    Document bobs = document(0, Map.of("owner", "bob"));
    store.add(List.of(bobs));
    reading(OWN)
        .run(context -> {
          VectorStore guarded = guarded(context);

          assertThatThrownBy(() -> guarded.delete(List.of(bobs.getId())))
              .hasMessageContaining("only searches");
          assertThatThrownBy(() -> guarded.delete("owner == 'bob'"))
              .hasMessageContaining("only searches");
          assertThatThrownBy(() -> guarded.accept(List.of(bobs)))
              .hasMessageContaining("only searches");
          assertThat(guarded.getNativeClient()).isEmpty();
          assertThat(texts(store, top(5))).hasSize(1);
        });
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void aModelIsShownOnlyWhatTheChatsCallerMayRead(boolean modular, boolean streamed) {
    addNumbered(2, i -> Map.of("owner", i == 0 ? "ann" : "bob"));
    reading(OWN)
        .run(context -> {
          ChatClient chat =
              context
                  .getBean(ToolGuard.class)
                  .guard(
                      ChatClient.builder(new Echo())
                          .defaultAdvisors(advisor(guarded(context), modular))
                          .build());
          Supplier<String> ask =
              () ->
                  streamed
                      ? chat.prompt("What?").stream().content().blockLast()
                      : chat.prompt("What?").call().content();
          PolicyScope forBob = new PolicyScope(null, null, PolicyPrincipal.builder("bob").build());

          assertThat(ask.get()).contains("d0").doesNotContain("d1");
          assertThat(forBob.call(ask)).contains("d1").doesNotContain("d0");
          signOut();
          // Often enough to meet each pooled thread that has searched for somebody.
          for (int i = 0; i < 5; i++) {
            assertThatThrownBy(ask::get).hasStackTraceContaining("Access denied");
          }
        });
  }

  private static Advisor advisor(VectorStore store, boolean modular) {
    return modular
        ? RetrievalAugmentationAdvisor.builder()
            .documentRetriever(VectorStoreDocumentRetriever.builder().vectorStore(store).build())
            .build()
        : QuestionAnswerAdvisor.builder(store).build();
  }

  void addNumbered(int count, IntFunction<Map<String, Object>> metadata) {
    store.add(IntStream.range(0, count).mapToObj(i -> document(i, metadata.apply(i))).toList());
  }

  VectorStore guarded(ApplicationContext context) {
    return context.getBean(RetrievalGuard.class).guard(store, "doc:read");
  }

  static ApplicationContextRunner reading(String condition) {
    return with("{action: 'doc:read', condition: \"" + condition + "\"}");
  }

  static SearchRequest.Builder top(int count) {
    return SearchRequest.builder().query("near").topK(count);
  }

  static List<String> texts(VectorStore store, SearchRequest.Builder request) {
    return store.similaritySearch(request.build()).stream().map(Document::getText).toList();
  }

  static ApplicationContextRunner with(String statements) {
    return Contexts.with("policy.policies: [{id: docs, statements: [" + statements + "]}]")
        .withConfiguration(AutoConfigurations.of(SpringAiAutoConfiguration.class));
  }

  private static Document document(int number, Map<String, Object> metadata) {
    return new Document("d" + number, metadata);
  }

  /** Answers with what it was shown. */
  private static final class Echo implements ChatModel {
    @Override
    public ChatResponse call(Prompt prompt) {
      return new ChatResponse(List.of(new Generation(new AssistantMessage(prompt.getContents()))));
    }

    @Override
    public Flux<ChatResponse> stream(Prompt prompt) {
      return Flux.just(call(prompt));
    }
  }
}
