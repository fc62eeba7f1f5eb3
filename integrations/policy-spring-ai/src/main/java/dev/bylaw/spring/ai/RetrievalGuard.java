package dev.bylaw.spring.ai;

import org.springframework.ai.vectorstore.VectorStore;

/** Keeps from a model the documents that its user may not read. */
public interface RetrievalGuard {

  /**
   * Returns a view of a store whose searches find only the documents that the action is allowed on,
   * for whoever searches. A document's metadata is the {@code resource}. The view cannot add or
   * delete, and has no native client.
   */
  VectorStore guard(VectorStore store, String action);
}
