package dev.bylaw.load;

import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import java.util.List;
import org.springframework.core.io.Resource;

/**
 * The text of a policy file.
 *
 * @param name shown in errors; the text is JSON if it ends in {@code .json}, and YAML otherwise
 */
public record PolicySource(String name, String text) {

  /**
   * Reads UTF-8, or UTF-16 with a byte order mark.
   *
   * @throws PolicyLoadException if the file cannot be read, or is larger than 64 MB
   */
  public static PolicySource read(Resource resource) {
    Problems problems = new Problems();
    SourceText source =
        PolicyLoadException.unlessFailed(
            problems.attempt(() -> SourceText.read(resource)), problems);
    return new PolicySource(source.name(), source.text());
  }

  static List<SourceText> texts(List<PolicySource> sources) {
    return sources.stream().map(PolicySource::toText).toList();
  }

  SourceText toText() {
    return new SourceText(name, text);
  }
}
