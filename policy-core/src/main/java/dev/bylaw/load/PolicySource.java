package dev.bylaw.load;

import org.springframework.core.io.Resource;

/**
 * The text of a policy file.
 *
 * @param name shown in errors; the text is JSON if it ends in {@code .json}, and YAML otherwise
 */
@SuppressWarnings("DoNotCallSuggester")
public record PolicySource(String name, String text) {

  public static PolicySource read(Resource resource) {
    throw new UnsupportedOperationException();
  }
}
