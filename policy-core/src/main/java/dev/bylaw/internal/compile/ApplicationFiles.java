package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.load.spi.ConfigurationFormat;
import dev.bylaw.load.spi.ConfigurationFormat.Document;
import dev.bylaw.model.Position;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.FileSystemResource;

/**
 * Sets an application's configuration apart from policy files, for a {@link ConfigurationFormat} to
 * read. As a policy file, it would lose its placeholders and put its inactive parts in force.
 */
final class ApplicationFiles {
  private static final String NAME = "(?i)application(-.+)?\\.ya?ml";
  private static final String NO_FORMAT =
      "this is an application's configuration; add dev.bylaw:policy-spring-config to read it, or rename it if it is a plain policy file";
  private static final List<String> POLICY_KEYS =
      List.of("statements", "rules", "violations", "policies", "tools");

  private final List<Document> found = new ArrayList<>();
  private final Documents target;
  private final Problems problems;

  ApplicationFiles(Documents target, Problems problems) {
    this.target = target;
    this.problems = problems;
  }

  /** Takes a file if it is an application's configuration, and not a policy file of such a name. */
  boolean offer(SourceText text, boolean named) {
    Path file = Path.of(text.name());
    if (!String.valueOf(file.getFileName()).matches(NAME)) {
      return false;
    }
    List<Node.Mapping> roots = rootsOf(text);
    if (roots.stream()
        .anyMatch(root -> POLICY_KEYS.stream().anyMatch(key -> root.get(key) != null))) {
      return false;
    }
    roots.forEach(root -> found.add(new Found(root, file, named, target, problems)));
    return true;
  }

  /** Adds the policies of the files taken, and returns where those say that further ones are. */
  @Nullable Locations load() {
    if (found.isEmpty()) {
      return null;
    }
    return new Locations(format(found.get(0).file()).load(List.copyOf(found), this::read));
  }

  private List<Document> read(Path file) {
    int before = found.size();
    offer(SourceText.read(new FileSystemResource(file)), false);
    return List.copyOf(found.subList(before, found.size()));
  }

  private static List<Node.Mapping> rootsOf(SourceText text) {
    return text.documents(ConfigurationDocument::isUnderPolicy).stream()
        .map(node -> node.mapping("an application's configuration"))
        .toList();
  }

  private static ConfigurationFormat format(Path file) {
    return ServiceLoader.load(ConfigurationFormat.class, ApplicationFiles.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new InvalidInput(new Position(file.toString(), 0, 0), NO_FORMAT));
  }

  private record Found(
      Node.Mapping root, Path file, boolean named, Documents target, Problems problems)
      implements Document {

    @Override
    public Map<String, Object> properties() {
      Map<String, Object> properties = new HashMap<>();
      root.entries().forEach(entry -> flatten(entry.key(), entry.value(), properties));
      return properties;
    }

    private static void flatten(String key, Node node, Map<String, Object> properties) {
      if (node instanceof Node.Mapping mapping) {
        mapping.entries().forEach(it -> flatten(key + "." + it.key(), it.value(), properties));
      } else if (node.items().stream().allMatch(Node.Scalar.class::isInstance)) {
        properties.put(key, node.items().stream().map(Node::text).collect(Collectors.joining(",")));
      }
    }

    @Override
    public <T> T checked(Supplier<T> reading) {
      return root.checked(reading);
    }

    @Override
    public void load(List<String> settings, UnaryOperator<String> placeholders, boolean active) {
      ConfigurationDocument document = new ConfigurationDocument(root, settings);
      problems.run(() -> target.addConfiguration(document, placeholders, active));
    }
  }
}
