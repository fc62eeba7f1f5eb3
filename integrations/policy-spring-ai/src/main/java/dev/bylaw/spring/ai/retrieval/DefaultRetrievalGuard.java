package dev.bylaw.spring.ai.retrieval;

import dev.bylaw.spring.ai.RetrievalGuard;
import dev.bylaw.spring.enforce.Enforcement;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.util.Assert;

/** Makes the guarded views of stores. */
public final class DefaultRetrievalGuard implements RetrievalGuard {
  private final Enforcement enforcement;

  /** Creates a guard. */
  public DefaultRetrievalGuard(Enforcement enforcement) {
    this.enforcement = enforcement;
  }

  @Override
  public VectorStore guard(VectorStore store, String action) {
    Assert.hasText(action, "Name the action that reading a document takes");
    CarriedContext.register();
    return new GuardedVectorStore(store, action, enforcement);
  }
}
