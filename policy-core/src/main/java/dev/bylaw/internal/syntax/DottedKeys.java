package dev.bylaw.internal.syntax;

import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Nests keys as Spring's configuration does, so that {@code policy.policies[0].id: a} is the same
 * tree as its indented spelling.
 */
public final class DottedKeys {
  private static final Pattern STEP = Pattern.compile("\\[[^\\]]*]|[^.\\[]+");
  private static final Pattern INDEX = Pattern.compile("\\[\\d{1,9}]");

  /** A value on its way down the tree, with the steps that its key has left. */
  private record Item(List<String> steps, Position position, Node value) {}

  private DottedKeys() {}

  /** Nests the dotted keys of a tree, and passes each scalar through a function. */
  public static Node nest(Node node, UnaryOperator<Node.Scalar> scalars) {
    return nest(node, scalars, 0);
  }

  private static Node nest(Node node, UnaryOperator<Node.Scalar> scalars, int depth) {
    return nest(List.of(new Item(List.of(), node.position(), node)), "", scalars, depth);
  }

  /** Builds one node from all the items that were given for the same key. */
  private static Node nest(
      List<Item> items, String key, UnaryOperator<Node.Scalar> scalars, int depth) {
    Item first = items.get(0);
    if (depth > SourceText.MAX_DEPTH) {
      throw new InvalidInput(first.position(), SourceText.TOO_DEEP);
    }
    Map<String, List<Item>> children = new LinkedHashMap<>();
    boolean whole = false;
    for (Item item : items) {
      if (!item.steps().isEmpty()) {
        descend(item, children);
      } else if (item.value() instanceof Node.Mapping mapping && !whole) {
        whole = true;
        for (Node.Entry entry : mapping.entries()) {
          descend(new Item(steps(entry), entry.position(), entry.value()), children);
        }
      } else if (items.size() > 1) {
        throw new InvalidInput(items.get(1).position(), Fields.repeated(key));
      } else if (item.value() instanceof Node.Sequence sequence) {
        List<Node> values =
            sequence.values().stream().map(value -> nest(value, scalars, depth + 1)).toList();
        return new Node.Sequence(values, sequence.position());
      } else {
        return item.value() instanceof Node.Scalar scalar ? scalars.apply(scalar) : item.value();
      }
    }
    List<Node.Entry> entries = new ArrayList<>();
    for (Map.Entry<String, List<Item>> child : children.entrySet()) {
      Node value = nest(child.getValue(), child.getKey(), scalars, depth + 1);
      entries.add(new Node.Entry(child.getKey(), child.getValue().get(0).position(), value));
    }
    Position position = first.steps().isEmpty() ? first.value().position() : first.position();
    if (!entries.isEmpty() && entries.stream().allMatch(e -> INDEX.matcher(e.key()).matches())) {
      entries.sort(Comparator.comparingInt(entry -> Integer.parseInt(unbracket(entry.key()))));
      return new Node.Sequence(entries.stream().map(Node.Entry::value).toList(), position);
    }
    entries.replaceAll(e -> new Node.Entry(unbracket(e.key()), e.position(), e.value()));
    return new Node.Mapping(entries, position);
  }

  private static void descend(Item item, Map<String, List<Item>> children) {
    List<String> steps = item.steps();
    Item below = new Item(steps.subList(1, steps.size()), item.position(), item.value());
    children.computeIfAbsent(steps.get(0), step -> new ArrayList<>()).add(below);
  }

  private static List<String> steps(Node.Entry entry) {
    List<String> steps = STEP.matcher(entry.key()).results().map(step -> step.group()).toList();
    return steps.isEmpty() ? List.of(entry.key()) : steps;
  }

  private static String unbracket(String step) {
    return step.startsWith("[") && step.endsWith("]") ? step.substring(1, step.length() - 1) : step;
  }
}
