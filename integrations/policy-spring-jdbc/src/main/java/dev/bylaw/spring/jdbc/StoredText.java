package dev.bylaw.spring.jdbc;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicySource;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import java.util.List;

/** How a stored policy is named to the loader, and so in errors. */
final class StoredText {
  private StoredText() {}

  /** The suffix keeps an id that ends in {@code .json} from choosing the parser. */
  static PolicySource source(String policyId, String text) {
    return new PolicySource(name(policyId), text);
  }

  static PolicyLoadException error(String policyId, String message) {
    return new PolicyLoadException(
        List.of(new Problem(new Position(name(policyId), 0, 0), message)));
  }

  private static String name(String policyId) {
    return policyId + " (stored)";
  }
}
