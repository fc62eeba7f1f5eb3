package dev.bylaw.internal.path;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tree of path segments. A look-up walks the path once, following both the literal and
 * the wildcard branch where there are both, so its cost depends on the path and not on how many
 * patterns there are. It may offer a pattern that does not match, unless that pattern is
 * {@linkplain UrlPattern#isExactInTree exact}, but it never omits one that does.
 *
 * @param <T> the values of all the patterns at one place
 */
public final class PathTree<T> {
  private final String segment;
  private final int hash;

  /** The literal branches: an open-addressed table, which is searched without making a string. */
  private final @Nullable PathTree<T> @Nullable [] literals;

  private final @Nullable PathTree<T> wildcard;
  private final @Nullable T here;
  private final @Nullable T hereAndBelow;

  private <V> PathTree(String segment, Builder<V> builder, Function<List<V>, T> pack) {
    this.segment = segment;
    this.hash = segment.hashCode();
    this.here = builder.here.isEmpty() ? null : pack.apply(builder.here);
    this.hereAndBelow = builder.hereAndBelow.isEmpty() ? null : pack.apply(builder.hereAndBelow);
    this.wildcard = builder.wildcard == null ? null : new PathTree<>("", builder.wildcard, pack);
    this.literals = builder.literals.isEmpty() ? null : table(builder.literals, pack);
  }

  private static <V, T> @Nullable PathTree<T>[] table(
      Map<String, Builder<V>> branches, Function<List<V>, T> pack) {
    @SuppressWarnings("unchecked")
    @Nullable PathTree<T>[] table =
        (PathTree<T>[]) new PathTree<?>[Integer.highestOneBit(branches.size() * 4 - 1)];
    branches.forEach(
        (segment, branch) -> {
          int slot = spread(segment.hashCode());
          while (table[slot & (table.length - 1)] != null) {
            slot++;
          }
          table[slot & (table.length - 1)] = new PathTree<>(segment, branch, pack);
        });
    return table;
  }

  /** Names such as {@code v1}, {@code v2} have neighbouring hashes, which would form long runs. */
  private static int spread(int hash) {
    return (hash * 0x9E3779B9) >>> 12;
  }

  /** Merges into {@code found} the values of every place that a canonical path reaches. */
  public T collect(String path, T found, BinaryOperator<T> merge) {
    return collect(this, path, 0, found, merge);
  }

  private static <T> T collect(
      PathTree<T> from, String path, int firstSlash, T foundSoFar, BinaryOperator<T> merge) {
    T found = foundSoFar;
    int slash = firstSlash;
    PathTree<T> node = from;
    while (node != null) {
      if (node.hereAndBelow != null) {
        found = merge.apply(found, node.hereAndBelow);
      }
      if (slash == path.length()) {
        return node.here == null ? found : merge.apply(found, node.here);
      }
      int start = slash + 1;
      int hash = 0;
      for (slash = start; slash < path.length() && path.charAt(slash) != '/'; slash++) {
        hash = 31 * hash + path.charAt(slash);
      }
      PathTree<T> literal = node.literal(path, start, slash, hash);
      PathTree<T> wildcard = slash > start ? node.wildcard : null;
      if (literal != null && wildcard != null) {
        found = collect(wildcard, path, slash, found, merge);
      }
      node = literal != null ? literal : wildcard;
    }
    return found;
  }

  private @Nullable PathTree<T> literal(String path, int start, int end, int segmentHash) {
    if (literals == null) {
      return null;
    }
    for (int slot = spread(segmentHash); ; slot++) {
      PathTree<T> branch = literals[slot & (literals.length - 1)];
      if (branch == null
          || (branch.hash == segmentHash && UrlPattern.isAt(branch.segment, path, start, end))) {
        return branch;
      }
    }
  }

  /** Collects patterns with their values. */
  public static final class Builder<V> {
    private final Map<String, Builder<V>> literals = new HashMap<>();
    private final List<V> here = new ArrayList<>();
    private final List<V> hereAndBelow = new ArrayList<>();
    private @Nullable Builder<V> wildcard;

    /** Adds a pattern. One that ignores case is found only by a path in folded case. */
    public void add(UrlPattern pattern, boolean broad, V value) {
      for (List<Segment> route : pattern.routes(broad)) {
        placeOf(route, pattern.ignoresCase()).add(value);
      }
    }

    private List<V> placeOf(List<Segment> route, boolean foldCase) {
      Builder<V> node = this;
      for (Segment segment : route) {
        if (segment.kind() == Segment.Kind.REST) {
          return node.hereAndBelow;
        }
        if (segment.kind() == Segment.Kind.LITERAL) {
          String text = foldCase ? CanonicalPath.foldCase(segment.text()) : segment.text();
          node = node.literals.computeIfAbsent(text, key -> new Builder<>());
        } else {
          if (node.wildcard == null) {
            node.wildcard = new Builder<>();
          }
          node = node.wildcard;
        }
      }
      return node.here;
    }

    /** Builds the tree, packing the values at each place; null if nothing was added. */
    public <T> @Nullable PathTree<T> build(Function<List<V>, T> pack) {
      boolean empty = literals.isEmpty() && wildcard == null && hereAndBelow.isEmpty();
      return empty ? null : new PathTree<>("", this, pack);
    }
  }
}
