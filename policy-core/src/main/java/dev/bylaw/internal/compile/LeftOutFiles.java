package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.model.Position;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.core.io.Resource;

/**
 * Reports the files that look as if they were loaded, and are not. One that may restrict something
 * fails the load. One that can only grant is a warning, since without it less is allowed.
 */
final class LeftOutFiles {
  private record Expected(Resource file, String location) {}

  private final String setting;
  private final ClassPathRoots roots;
  private final Problems problems;
  private final Map<Object, Expected> expected = new LinkedHashMap<>();
  private final Set<Object> ignored = new HashSet<>();

  LeftOutFiles(String setting, ClassPathRoots roots, Problems problems) {
    this.setting = setting;
    this.roots = roots;
    this.problems = problems;
  }

  void expect(List<Resource> files, String location) {
    files.forEach(
        file -> expected.putIfAbsent(PolicyFiles.identityOf(file), new Expected(file, location)));
  }

  void ignore(List<Resource> files) {
    files.forEach(file -> ignored.add(PolicyFiles.identityOf(file)));
  }

  void report(List<Resource> loaded) {
    ignore(loaded);
    expected.keySet().removeAll(ignored);
    if (expected.isEmpty()) {
      return;
    }
    Set<String> copies =
        loaded.stream()
            .map(file -> problems.attempt(() -> SourceText.read(file).text()))
            .collect(Collectors.toSet());
    for (Expected one : expected.values()) {
      SourceText text = problems.attempt(() -> SourceText.read(one.file()));
      if (text != null && !copies.contains(text.text())) {
        report(one, text);
      }
    }
  }

  private void report(Expected one, SourceText text) {
    String everywhere = one.location().replace("classpath:", "classpath*:");
    String why =
        roots.isOwn(one.file())
            ? "%2$s leaves out this file of %1$s, as setting it replaces its default; add %1$s to the list, or ignore:%1$s to do without it"
                .formatted(one.location(), setting)
            : "this file is in a dependency, which %s does not reach; list %2$s to load every dependency's too, or ignore:%2$s to do without them"
                .formatted(one.location(), everywhere);
    Position position = new Position(text.name(), 0, 0);
    if (mayRestrict(text)) {
      problems.error(position, why);
    } else {
      problems.warn(position, why);
    }
  }

  /** It errs towards yes: what cannot be read may restrict, and so may any tool policy. */
  private static boolean mayRestrict(SourceText text) {
    Problems unread = new Problems();
    Documents documents = new Documents(unread);
    unread.run(() -> documents.addFile(text, SourceText.Limit.FILE));
    return unread.errorCount() > 0
        || !documents.toolPolicies.isEmpty()
        || !documents.catalog.isEmpty()
        || documents.policies.stream().anyMatch(LeftOutFiles::mayRestrict);
  }

  private static boolean mayRestrict(Node node) {
    if (node instanceof Node.Mapping mapping) {
      return mapping.entries().stream()
          .anyMatch(
              entry ->
                  entry.key().toLowerCase(Locale.ROOT).contains("limiter")
                      || mayRestrict(entry.value()));
    }
    return node instanceof Node.Sequence sequence
        ? sequence.values().stream().anyMatch(LeftOutFiles::mayRestrict)
        : node instanceof Node.Scalar scalar && scalar.value().equalsIgnoreCase("deny");
  }
}
