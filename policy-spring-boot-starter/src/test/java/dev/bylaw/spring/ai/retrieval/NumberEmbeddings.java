package dev.bylaw.spring.ai.retrieval;

import java.util.List;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;

/** Embeds a text by its digits: the greater their number, the further it is from one with none. */
final class NumberEmbeddings implements EmbeddingModel {

  @Override
  public EmbeddingResponse call(EmbeddingRequest request) {
    List<String> texts = request.getInstructions();
    return new EmbeddingResponse(
        IntStream.range(0, texts.size())
            .mapToObj(i -> new Embedding(vector(texts.get(i)), i))
            .toList());
  }

  @Override
  public float[] embed(Document document) {
    return vector(document.getText());
  }

  @Override
  public int dimensions() {
    return 2;
  }

  private static float[] vector(String text) {
    return new float[] {1, Integer.parseInt("0" + text.replaceAll("\\D", "")) / 200f};
  }
}
