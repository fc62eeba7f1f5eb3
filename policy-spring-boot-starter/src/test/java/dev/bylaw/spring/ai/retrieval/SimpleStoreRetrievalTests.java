package dev.bylaw.spring.ai.retrieval;

import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;

class SimpleStoreRetrievalTests extends RetrievalContract {
  @Override
  VectorStore emptyStore() {
    return SimpleVectorStore.builder(new NumberEmbeddings()).build();
  }
}
