package dev.bylaw.internal.conversation;

import dev.bylaw.conversation.PastCall;
import dev.bylaw.internal.condition.History;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.object.ObjectReader;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * What a version of the policies reads of earlier calls, and so all that it keeps of new ones.
 *
 * @param kinds whether any condition reads {@code history}
 * @param calls whether one reads more of a call than its tool and labels
 * @param paths the arguments and parts of results that are read, each from its field's name on
 */
public record Keeping(boolean kinds, boolean calls, Set<List<String>> paths) {

  /** The most room for one value. A larger one is not kept, and so is undecided. */
  private static final int MOST_BYTES = 64 << 10;

  private static final int MOST_DEPTH = 32;
  private static final int CALL_BYTES = 192;
  private static final int VALUE_BYTES = 64;

  /**
   * Finds what conditions read, and reports each use of {@code history} that could not be served.
   *
   * @param labels those that the catalog gives
   */
  public static Keeping of(List<Expr> trees, Set<String> labels, Problems problems) {
    boolean kinds = false;
    boolean calls = false;
    Set<List<String>> paths = new HashSet<>();
    for (Expr node : trees.stream().flatMap(tree -> tree.nodes().stream()).toList()) {
      kinds |= node.reads(Expr.Name.HISTORY);
      List<String> keys = node.pastField();
      if (keys != null && !History.isOfKind(keys)) {
        calls = true;
        paths.add(keys);
      }
    }
    if (kinds) {
      trees.forEach(new HistoryChecks(labels, problems)::check);
    }
    Set<List<String>> all = Set.copyOf(paths);
    paths.removeIf(
        keys -> IntStream.range(1, keys.size()).anyMatch(n -> all.contains(keys.subList(0, n))));
    return new Keeping(kinds, calls, Set.copyOf(paths));
  }

  boolean keeps(String field) {
    return paths.stream().anyMatch(keys -> keys.getFirst().equals(field));
  }

  /** Copies what is read under a field. What cannot be copied faithfully is left out. */
  Map<String, @Nullable Object> copy(String field, @Nullable Object whole) {
    Map<String, @Nullable Object> values = new HashMap<>();
    for (List<String> keys : paths) {
      try {
        if (keys.getFirst().equals(field)) {
          values.put(History.path(keys), new Copy().of(follow(whole, keys), 0));
        }
      } catch (RuntimeException _) {
        // A condition that reads it will say that it was not kept.
      }
    }
    return values;
  }

  static long bytesOf(PastCall call) {
    return CALL_BYTES + bytesOf(call.values());
  }

  private static long bytesOf(@Nullable Object value) {
    return VALUE_BYTES
        + switch (value) {
          case Map<?, ?> map -> bytesOf(map.keySet()) + bytesOf(map.values()) - 2 * VALUE_BYTES;
          case Collection<?> items -> items.stream().mapToLong(Keeping::bytesOf).sum();
          case null, default -> String.valueOf(value).length();
        };
  }

  private static @Nullable Object follow(@Nullable Object whole, List<String> keys) {
    Object value = ObjectReader.plain(whole);
    for (int i = 1; i < keys.size() && value != null; i++) {
      value = ObjectReader.property(value, keys.get(i));
      Assert.state(value != ObjectReader.Lack.NO_PROPERTY, "No such property");
      value = value == ObjectReader.Lack.NO_KEY ? null : value;
    }
    return value;
  }

  /** Turns one value into JSON's, and gives up as soon as it is too large. */
  private static final class Copy {
    private long bytes;

    @Nullable Object of(@Nullable Object wrapped, int depth) {
      Object value = ObjectReader.plain(wrapped);
      String text = Values.text(value);
      bytes += VALUE_BYTES + (text == null ? 0 : text.length());
      Assert.state(bytes <= MOST_BYTES && depth <= MOST_DEPTH, "Too large");
      if (value == null || value instanceof Boolean) {
        return value;
      }
      if (text != null) {
        return value instanceof Number ? Objects.requireNonNull(Values.number(value)) : text;
      }
      Collection<? extends @Nullable Object> items = ObjectReader.items(value);
      if (items != null) {
        return items.stream().<@Nullable Object>map(item -> of(item, depth + 1)).toList();
      }
      Map<?, ?> members = value instanceof Map<?, ?> map ? map : ObjectReader.properties(value);
      Assert.state(value instanceof Map || !members.isEmpty(), "Nothing of it can be read");
      Map<String, @Nullable Object> copy = new HashMap<>();
      members.forEach((key, it) ->
          copy.put((String) Objects.requireNonNull(of(key, depth)), of(it, depth + 1)));
      return copy;
    }
  }
}
