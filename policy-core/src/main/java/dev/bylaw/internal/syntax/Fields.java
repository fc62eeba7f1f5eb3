package dev.bylaw.internal.syntax;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a mapping whose keys are known. Unknown, repeated and valueless keys are reported at once,
 * and a value that cannot be read is reported without stopping the others from being read.
 */
public final class Fields {
  private final Node.Mapping mapping;
  private final String what;
  private final List<String> known;
  private final Problems problems;
  private final Map<String, Node.Entry> entries = new HashMap<>();

  /** Keys whose absence is already explained by an error. */
  private final Set<String> explained = new HashSet<>(0);

  /**
   * Checks the keys of a node.
   *
   * @param what the thing being read, with its article, such as "a statement"
   */
  public Fields(Node node, String what, List<String> known, Problems problems) {
    this.mapping = node.mapping(what);
    this.what = what;
    this.known = known;
    this.problems = problems;
    mapping.entries().forEach(this::accept);
  }

  private void accept(Node.Entry entry) {
    String key = camelCase(entry.key());
    if (!known.contains(key)) {
      String unknown = what + " has no key " + Messages.quote(entry.key());
      problems.error(entry.position(), Messages.suggest(unknown, entry.key(), known));
      Optional.ofNullable(Messages.closest(entry.key(), known)).ifPresent(explained::add);
    } else if (entry.value() instanceof Node.Empty) {
      problems.error(entry.position(), noValue(entry.key()));
      explained.add(key);
    } else if (entries.putIfAbsent(key, entry) != null) {
      problems.error(entry.position(), repeated(entry.key()));
    }
  }

  /** The one key of a matcher, which names its type, with its settings. */
  public static Node.Entry soleEntry(Node node, String what) {
    List<Node.Entry> entries = node.mapping("one " + what).entries();
    if (entries.isEmpty()) {
      throw node.error("the " + what + " is empty; write one, or omit the key");
    }
    Node.Entry first = entries.get(0);
    if (entries.size() > 1) {
      String both = Messages.quote(first.key()) + " and " + Messages.quote(entries.get(1).key());
      String combiner = what.equals("action") ? "a list" : "'bool'";
      throw new InvalidInput(
          entries.get(1).position(),
          "one %s has one type, but this has %s; check the indentation, or combine them with %s"
              .formatted(what, both, combiner));
    }
    if (first.value() instanceof Node.Empty) {
      throw new InvalidInput(first.position(), noValue(first.key()));
    }
    return first;
  }

  private static String noValue(String key) {
    return Messages.quote(key)
        + " has no value; give one, or omit the key (a value that starts with # needs quotes)";
  }

  static String repeated(String key) {
    return "the key " + Messages.quote(key) + " is repeated; keep one";
  }

  /** Turns {@code days-of-week} into {@code daysOfWeek}. */
  public static String camelCase(String key) {
    int dash = key.indexOf('-');
    if (dash < 0) {
      return key;
    }
    StringBuilder out = new StringBuilder(key.length());
    for (int i = 0; i < key.length(); i++) {
      boolean joins = key.charAt(i) == '-' && i > 0 && i + 1 < key.length();
      out.append(joins ? Character.toUpperCase(key.charAt(++i)) : key.charAt(i));
    }
    return out.toString();
  }

  /** Whether the key was written, or an error already says that it was meant to be. */
  public boolean has(String key) {
    return entries.containsKey(key) || explained.contains(key);
  }

  /** Records an error at a key, or at the mapping if the key is absent. */
  public void error(String key, String message) {
    Node.Entry entry = entries.get(key);
    problems.error(entry == null ? mapping.position() : entry.position(), message);
  }

  /** The key's value, or null if it is absent or in error. */
  public <T> @Nullable T optional(String key, Function<Node, T> reader) {
    if (!known.contains(key)) {
      throw new IllegalArgumentException(key + " is not a key of " + what);
    }
    Node.Entry entry = entries.get(key);
    return entry == null ? null : problems.attempt(() -> reader.apply(entry.value()));
  }

  public <T> T optional(String key, Function<Node, T> reader, T fallback) {
    return Objects.requireNonNullElse(optional(key, reader), fallback);
  }

  /** The key's value, or null once an error is recorded. */
  public <T> @Nullable T required(String key, Function<Node, T> reader) {
    require(key);
    return optional(key, reader);
  }

  public void require(String key) {
    if (!has(key)) {
      error(key, what + " needs '" + key + "'");
    }
  }

  /** The items under a key, which must not be an empty list; none if the key is absent. */
  public <T> List<T> list(String key, Function<Node, T> reader) {
    if (optional(key, node -> node.items().isEmpty(), false)) {
      error(key, "'" + key + "' is an empty list; add an item, or omit the key");
    }
    return possiblyEmptyList(key, reader);
  }

  public <T> List<T> possiblyEmptyList(String key, Function<Node, T> reader) {
    return problems.each(optional(key, Node::items, List.of()), reader);
  }

  /** Ids that are compared exactly. One that looks like a glob would silently match nobody. */
  public Set<String> ids(String key) {
    return Set.copyOf(list(key, Fields::id));
  }

  private static String id(Node node) {
    if (node.word().contains("*")) {
      throw node.error(
          Messages.quote(node.text()) + " is no glob here; list the ids, or use a condition");
    }
    if (node.text().contains(", ")) {
      throw node.error(Messages.quote(node.text()) + " is one id; list several as [a, b]");
    }
    return node.text();
  }
}
