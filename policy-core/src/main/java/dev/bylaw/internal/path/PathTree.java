package dev.bylaw.internal.path;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** Whether the literal branches are so alike that their hashes need every character. */
  private final boolean hashesInFull;

  /** The literal branches: an open-addressed table, which is searched without making a string. */
  private final @Nullable PathTree<T> @Nullable [] literals;

  private final @Nullable PathTree<T> wildcard;
  private final @Nullable T here;
  private final @Nullable T hereAndBelow;

  private <V> PathTree(String segment, int hash, Builder<V> builder, Function<List<V>, T> pack) {
    this.segment = segment;
    this.hash = hash;
    this.here = builder.here.isEmpty() ? null : pack.apply(builder.here);
    this.hereAndBelow = builder.hereAndBelow.isEmpty() ? null : pack.apply(builder.hereAndBelow);
    this.wildcard = builder.wildcard == null ? null : new PathTree<>("", 0, builder.wildcard, pack);
    Set<String> names = builder.literals.keySet();
    this.hashesInFull =
        names.size() > 2
            && names.stream().map(name -> hash(name, 0, name.length(), false)).distinct().count()
                < names.size() * 3L / 4;
    this.literals = names.isEmpty() ? null : table(builder.literals, hashesInFull, pack);
  }

  private static <V, T> @Nullable PathTree<T>[] table(
      Map<String, Builder<V>> branches, boolean inFull, Function<List<V>, T> pack) {
    @SuppressWarnings("unchecked")
    @Nullable PathTree<T>[] table =
        (PathTree<T>[]) new PathTree<?>[Integer.highestOneBit(branches.size() * 4 - 1)];
    branches.forEach((segment, branch) -> {
      int hash = hash(segment, 0, segment.length(), inFull);
      int slot = hash;
      while (table[slot & (table.length - 1)] != null) {
        slot++;
      }
      table[slot & (table.length - 1)] = new PathTree<>(segment, hash, branch, pack);
    });
    return table;
  }

  /** Usually a segment's length and three of its characters tell it from its siblings. */
  private static int hash(String text, int start, int end, boolean inFull) {
    int hash = end - start;
    if (inFull) {
      for (int i = start; i < end; i++) {
        hash = 31 * hash + text.charAt(i);
      }
    } else if (end > start) {
      hash ^=
          text.charAt(start) << 8
              ^ text.charAt((start + end) >>> 1) << 16
              ^ text.charAt(end - 1) << 24;
    }
    // Names such as v1 and v2 would otherwise lie side by side, and form long runs.
    return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32);
  }

  /** Adds the values of one place to a result. The context spares a look-up making a closure. */
  @FunctionalInterface
  public interface Merge<R, T, C> {
    R apply(R found, T values, @Nullable C context);
  }

  /** Merges into {@code found} the values of every place that a canonical path reaches. */
  public <R, C> R collect(String path, R found, @Nullable C context, Merge<R, T, C> merge) {
    return collect(this, path, 0, found, context, merge);
  }

  private static <R, T, C> R collect(
      PathTree<T> from,
      String path,
      int firstSlash,
      R foundSoFar,
      @Nullable C context,
      Merge<R, T, C> merge) {
    R found = foundSoFar;
    int slash = firstSlash;
    PathTree<T> node = from;
    while (node != null) {
      if (node.hereAndBelow != null) {
        found = merge.apply(found, node.hereAndBelow, context);
      }
      if (slash == path.length()) {
        return node.here == null ? found : merge.apply(found, node.here, context);
      }
      int start = slash + 1;
      slash = UrlPattern.endOfSegment(path, start);
      PathTree<T> literal = node.literal(path, start, slash);
      PathTree<T> wildcard = slash > start ? node.wildcard : null;
      if (literal != null && wildcard != null) {
        found = collect(wildcard, path, slash, found, context, merge);
      }
      node = literal != null ? literal : wildcard;
    }
    return found;
  }

  private @Nullable PathTree<T> literal(String path, int start, int end) {
    if (literals == null) {
      return null;
    }
    int segmentHash = hash(path, start, end, hashesInFull);
    for (int slot = segmentHash; ; slot++) {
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
      return empty ? null : new PathTree<>("", 0, this, pack);
    }
  }
}
