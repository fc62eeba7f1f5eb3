package dev.bylaw.internal.syntax;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns nodes into maps, lists and scalars, for settings and data that have no fixed keys. */
public final class PlainValues {
  /** JSON's numbers, so {@code 010} and {@code 0x10} stay text. */
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,100})?([eE][-+]?\\d{1,9})?");

  private PlainValues() {}

  /** Settings: every scalar stays a string. */
  public static Map<String, Object> settings(Node.Mapping mapping) {
    return map(mapping, PlainValues::setting);
  }

  private static Object setting(Node node) {
    if (node instanceof Node.Mapping mapping) {
      return settings(mapping);
    }
    if (node instanceof Node.Sequence sequence) {
      return sequence.values().stream().map(PlainValues::setting).toList();
    }
    return node.text();
  }

  /** Data: unquoted numbers, booleans and nulls are what they would be in JSON. */
  public static @Nullable Object data(Node node) {
    if (node instanceof Node.Mapping mapping) {
      return data(mapping);
    }
    if (node instanceof Node.Sequence sequence) {
      List<@Nullable Object> items = new ArrayList<>();
      sequence.values().forEach(item -> items.add(data(item)));
      return items;
    }
    if (!(node instanceof Node.Scalar scalar)) {
      return null;
    }
    String text = scalar.value();
    if (scalar.bare() && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return scalar.bool();
    }
    return scalar.bare() && NUMBER.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  public static Map<String, @Nullable Object> data(Node.Mapping mapping) {
    return PlainValues.<@Nullable Object>map(mapping, PlainValues::data);
  }

  private static <T extends @Nullable Object> Map<String, T> map(
      Node.Mapping mapping, Function<Node, T> values) {
    Map<String, T> map = new LinkedHashMap<>();
    for (Node.Entry entry : mapping.entries()) {
      if (map.containsKey(entry.key())) {
        throw new InvalidInput(entry.position(), Fields.repeated(entry.key()));
      }
      map.put(entry.key(), values.apply(entry.value()));
    }
    return map;
  }
}
