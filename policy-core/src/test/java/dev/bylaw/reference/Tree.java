package dev.bylaw.reference;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object in a policy file. Its values are trees, lists and scalars. */
record Tree(Map<String, Object> entries) {
  static Tree of(String key, @Nullable Object value) {
    return new Tree(Map.of()).and(key, value);
  }

  /** Adds a key, unless the value is null or an empty list: the language wants those omitted. */
  Tree and(String key, @Nullable Object value) {
    return value == null || value.equals(List.of()) ? this : put(key, value);
  }

  Tree put(String key, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(entries);
    more.put(key, value);
    return new Tree(more);
  }
}
