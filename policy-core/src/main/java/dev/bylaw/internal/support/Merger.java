package dev.bylaw.internal.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Merges sorted parts. Adding each of very many to the result so far would take quadratic time. */
public final class Merger<P> {
  private static final int FEW = 4;

  private final BinaryOperator<P> merge;
  private @Nullable P merged;
  private int count;
  private @Nullable List<P> rest;

  public Merger(BinaryOperator<P> merge) {
    this.merge = merge;
  }

  public void add(@Nullable P part) {
    if (part == null) {
      return;
    }
    if (count++ < FEW) {
      merged = merged == null ? part : merge.apply(merged, part);
    } else {
      rest = rest == null ? new ArrayList<>() : rest;
      rest.add(part);
    }
  }

  /** Null if nothing was added. */
  public @Nullable P result() {
    return rest == null || merged == null
        ? merged
        : merge.apply(merged, halves(rest, 0, rest.size(), merge));
  }

  private static <P> P halves(List<P> parts, int from, int to, BinaryOperator<P> merge) {
    int middle = (from + to) >>> 1;
    return middle == from
        ? parts.get(from)
        : merge.apply(halves(parts, from, middle, merge), halves(parts, middle, to, merge));
  }
}
