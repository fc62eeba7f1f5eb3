package dev.bylaw.spring.ai.retrieval;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Residual;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import dev.bylaw.query.UntranslatableException;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    Residual allowed = enforcer.residual(caller, action, METADATA);
    if (enforcer.mode().auditOnly()) {
      return store.similaritySearch(request);
    }
    Filter filter = allowed.filter();
    if (filter.equals(Filter.NONE)) {
      return List.of();
    }
    Search search = new Search(caller, allowed, request.getTopK());
    if (store.getName().equals("SimpleVectorStore")) {
      // It throws where a key's type is not the filter's, and scores all its documents anyway.
      search.ask(request, Integer.MAX_VALUE);
      return search.result();
    }
    MetadataFilter exact = MetadataFilter.of(store.getName());
    SearchRequest wide = exact.narrow(request, filter);
    SearchRequest narrow = exact.trustingTypes().narrow(request, filter);
    if (search.widen(wide) || (!narrow.equals(wide) && search.widen(narrow))) {
      return search.result();
    }
    throw new UntranslatableException(
        "The policies on '%s' refuse nearly all of the %,d nearest documents, by a test that the store cannot make. Narrow the search by an equality, such as on the tenant, or set a similarity threshold"
            .formatted(action, MAX_CANDIDATES));
  }

  /** The readable documents that one search has found so far, nearest first. */
  private final class Search {
    private final Map<String, Document> readable = new LinkedHashMap<>();
    private final CallContext caller;
    private final Residual allowed;
    private final int wanted;

    Search(CallContext caller, Residual allowed, int wanted) {
      this.caller = caller;
      this.allowed = allowed;
      this.wanted = wanted;
    }

    /** Asks for more and more, and tells whether it got to the end. */
    boolean widen(SearchRequest request) {
      int asked = wanted;
      int most = Math.max(MAX_CANDIDATES, wanted * 2);
      while (!ask(request, asked)) {
        if (asked >= most) {
          return false;
        }
        asked = Math.min(asked * GROWTH, most);
      }
      return true;
    }

    /** Tells whether there are enough now, or no more to be had. */
    boolean ask(SearchRequest request, int count) {
      List<Document> found =
          store.similaritySearch(SearchRequest.from(request).topK(count).build());
      for (Document document : found) {
        if (readable.size() < wanted && mayRead(document)) {
          readable.putIfAbsent(document.getId(), document);
        }
      }
      return readable.size() == wanted || found.size() < count;
    }

    private boolean mayRead(Document document) {
      Decision decision = allowed.recheck().apply(document.getMetadata());
      if (decision.outcome() == Outcome.RATE_LIMITED) {
        // An empty bucket hides whether an allow holds, and to go on would shorten the list unseen.
        throw enforcement
            .enforcer()
            .mode()
            .refusal(decision, caller.action(action, null))
            .toException();
      }
      return decision.permitted();
    }

    List<Document> result() {
      return List.copyOf(readable.values());
    }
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
