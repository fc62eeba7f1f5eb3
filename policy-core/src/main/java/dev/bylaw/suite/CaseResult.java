package dev.bylaw.suite;

import dev.bylaw.model.Position;
import org.jspecify.annotations.Nullable;

/**
 * How one case went.
 *
 * @param failure what differed from the expectation, and how the decision came about; null if the
 *     case passed
 */
public record CaseResult(
    String scenario, String name, Position position, @Nullable String failure) {

  /** Whether the decision was as expected. */
  public boolean passed() {
    return failure == null;
  }
}
