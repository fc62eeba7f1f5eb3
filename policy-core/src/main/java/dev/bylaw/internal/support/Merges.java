package dev.bylaw.internal.support;

import java.util.List;
import java.util.function.BinaryOperator;

/** Merges many sorted parts. */
public final class Merges {
  private Merges() {}

  /** Merges halves, since adding each part to the result so far would take quadratic time. */
  public static <P> P all(List<P> parts, BinaryOperator<P> merge) {
    return between(parts, 0, parts.size(), merge);
  }

  private static <P> P between(List<P> parts, int from, int to, BinaryOperator<P> merge) {
    int middle = (from + to) >>> 1;
    return middle == from
        ? parts.get(from)
        : merge.apply(between(parts, from, middle, merge), between(parts, middle, to, merge));
  }
}
