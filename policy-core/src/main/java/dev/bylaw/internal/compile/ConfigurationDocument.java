package dev.bylaw.internal.compile;

import dev.bylaw.internal.syntax.DottedKeys;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One document of an application's configuration, in which other settings stand beside policies.
 *
 * @param settings their keys under {@code policy}; none if somebody else checks them
 */
public record ConfigurationDocument(Node.Mapping root, List<String> settings) {

  /** The document of a YAML file that holds the given line. */
  public static ConfigurationDocument at(SourceText yaml, int line) {
    Node found = new Node.Mapping(List.of(), new Position(yaml.name(), line, 1));
    for (Node document : yaml.documents(ConfigurationDocument::isUnderPolicy)) {
      found = document.position().line() <= line ? document : found;
    }
    return new ConfigurationDocument(found.mapping("an application's configuration"), List.of());
  }

  /** Flat properties. They have no lines, so each is its own place in errors. */
  public static ConfigurationDocument of(String name, Map<String, String> properties) {
    List<Node.Entry> entries = new ArrayList<>();
    for (Map.Entry<String, String> property : properties.entrySet()) {
      Position position = new Position(name + " (" + property.getKey() + ")", 0, 0);
      // Flattening turns {}, [] and null all into "", so it cannot be told what was meant.
      Node node =
          switch (property.getValue()) {
            case "" -> new Node.Empty(position);
            case "{}" -> new Node.Mapping(List.of(), position);
            default -> new Node.Scalar(property.getValue(), false, position);
          };
      entries.add(new Node.Entry(property.getKey(), position, node));
    }
    return new ConfigurationDocument(
        new Node.Mapping(entries, new Position(name, 0, 0)), List.of());
  }

  /** What stands under {@code policy}, nested and with the policies' placeholders resolved. */
  @Nullable Node policyTree(UnaryOperator<String> placeholders, Problems problems) {
    List<Node.Entry> own =
        root.entries().stream().filter(entry -> isUnderPolicy(entry.key())).toList();
    if (own.isEmpty()) {
      return null;
    }
    Node nested = DottedKeys.nest(new Node.Mapping(own, root.position()), UnaryOperator.identity());
    Fields fields = new Fields(nested, "the configuration", List.of("policy"), problems);
    Node.Mapping tree = fields.optional("policy", node -> node.mapping("'policy'"));
    if (tree == null) {
      return null;
    }
    List<Node.Entry> entries = new ArrayList<>();
    for (Node.Entry entry : tree.entries()) {
      if (Documents.TREE_KEYS.contains(entry.key())) {
        Node resolved =
            DottedKeys.nest(entry.value(), scalar -> resolve(scalar, placeholders, problems));
        entries.add(new Node.Entry(entry.key(), entry.position(), resolved));
      } else if (!isSetting(entry.key())) {
        entries.add(entry);
      }
    }
    return new Node.Mapping(entries, tree.position());
  }

  /** Settings ignore case, in the root too, so {@code Policy} must be reported and not skipped. */
  static boolean isUnderPolicy(String key) {
    return key.toLowerCase(Locale.ROOT).matches("policy([.\\[].*)?");
  }

  private boolean isSetting(String key) {
    return settings.isEmpty()
        ? Messages.closest(key, Documents.TREE_KEYS) == null
        : settings.stream().anyMatch(setting -> plain(setting).equalsIgnoreCase(plain(key)));
  }

  private static String plain(String key) {
    return key.replaceAll("[-_]", "");
  }

  private static Node.Scalar resolve(
      Node.Scalar scalar, UnaryOperator<String> placeholders, Problems problems) {
    if (!scalar.value().contains("${")) {
      return scalar;
    }
    try {
      String resolved = placeholders.apply(scalar.value());
      if (resolved.isBlank()) {
        // An empty secret would equal the header that nobody sent.
        String message = Messages.quote(scalar.value()) + " resolves to nothing; give it a value";
        problems.error(scalar.position(), message);
        return scalar;
      }
      return new Node.Scalar(resolved, scalar.bare(), scalar.position(), scalar.value());
    } catch (RuntimeException e) {
      String cause = Messages.shorten(String.valueOf(e.getMessage()));
      problems.error(
          scalar.position(), cause + "; set it, or give a default as in ${name:default}");
      return scalar;
    }
  }
}
