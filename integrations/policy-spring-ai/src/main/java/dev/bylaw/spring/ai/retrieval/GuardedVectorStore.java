package dev.bylaw.spring.ai.retrieval;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import java.util.List;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter.Expression;
import org.springframework.util.Assert;

/**
 * Searches a store for what the caller may read. The store's filter only narrows the candidates:
 * the engine decides on each document, so no store's way of comparing can grant anything.
 */
final class GuardedVectorStore implements VectorStore {
  private static final int MAX_CANDIDATES = 1000;

  /** Each further search embeds the query again, so there are few. */
  private static final int GROWTH = 8;

  private static final Layout.Value UNTYPED = new Layout.Value(Object.class, true);
  private static final Layout.Fields METADATA = name -> UNTYPED;

  private final VectorStore store;
  private final String action;
  private final Enforcement enforcement;

  GuardedVectorStore(VectorStore store, String action, Enforcement enforcement) {
    this.store = store;
    this.action = action;
    this.enforcement = enforcement;
  }

  @Override
  public List<Document> similaritySearch(SearchRequest request) {
    Assert.isTrue(
        request.getClass() == SearchRequest.class,
        "A guarded store takes a plain SearchRequest, since a copy would lose a subclass's settings");
    CallContext caller = CarriedContext.capture(enforcement.callers());
    PolicyEnforcer enforcer = enforcement.enforcer();
    Filter filter = enforcer.filter(caller, action, METADATA);
    if (enforcer.mode().auditOnly()) {
      return store.similaritySearch(request);
    }
    if (filter.equals(Filter.NONE)) {
      return List.of();
    }
    int wanted = request.getTopK();
    // It throws where a key's type is not the filter's, and scores all its documents anyway.
    boolean inMemory = store.getName().equals("SimpleVectorStore");
    SearchRequest narrowed =
        inMemory ? request : new MetadataFilter(store.getName()).narrow(request, filter);
    int asked = inMemory ? Integer.MAX_VALUE : wanted;
    while (true) {
      List<Document> found =
          store.similaritySearch(SearchRequest.from(narrowed).topK(asked).build());
      List<Document> readable =
          found.stream().filter(document -> mayRead(caller, document)).limit(wanted).toList();
      if (readable.size() == wanted || found.size() < asked || asked >= MAX_CANDIDATES) {
        return readable;
      }
      asked = Math.min(asked * GROWTH, MAX_CANDIDATES);
    }
  }

  private boolean mayRead(CallContext caller, Document document) {
    PolicyEnforcer enforcer = enforcement.enforcer();
    Decision decision =
        enforcer
            .previews()
            .preview(caller, caller.action(action, document.getMetadata()))
            .decision();
    if (decision.outcome() == Outcome.RATE_LIMITED) {
      // An empty bucket hides whether an allow holds, and to go on would shorten the list
      // unnoticed.
      throw enforcer.mode().refusal(decision, caller.action(action, null)).toException();
    }
    return decision.permitted();
  }

  @Override
  public String getName() {
    return "Guarded" + store.getName();
  }

  @Override
  public void add(List<Document> documents) {
    throw readOnly();
  }

  @Override
  public void delete(List<String> ids) {
    throw readOnly();
  }

  @Override
  public void delete(Expression filter) {
    throw readOnly();
  }

  /** Adding is refused too, since it replaces the document that has the same id. */
  private UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException(
        "The store that is guarded for '%s' only searches. Write to the store itself, behind a check of your own"
            .formatted(action));
  }
}
