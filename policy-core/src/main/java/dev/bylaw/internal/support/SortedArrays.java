package dev.bylaw.internal.support;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.ToLongFunction;

/** Arrays that are sorted by a number, which no two items of one share. */
public final class SortedArrays {
  private SortedArrays() {}

  /** Sorts an array, which it may change, and drops repeats. */
  public static <T> T[] of(T[] items, ToLongFunction<T> order) {
    Arrays.sort(items, Comparator.comparingLong(order));
    return items.length < 2 ? items : interleave(items, Arrays.copyOf(items, 0), order);
  }

  /** Drops repeats. When one array is empty, as is usual, nothing is copied. */
  public static <T> T[] merge(T[] a, T[] b, ToLongFunction<T> order) {
    return a.length == 0 ? b : b.length == 0 ? a : interleave(a, b, order);
  }

  private static <T> T[] interleave(T[] a, T[] b, ToLongFunction<T> order) {
    T[] merged = Arrays.copyOf(a, a.length + b.length);
    int size = 0;
    for (int i = 0, j = 0; i < a.length || j < b.length; ) {
      boolean fromA =
          j == b.length || (i < a.length && order.applyAsLong(a[i]) <= order.applyAsLong(b[j]));
      T next = fromA ? a[i++] : b[j++];
      if (size == 0 || order.applyAsLong(merged[size - 1]) != order.applyAsLong(next)) {
        merged[size++] = next;
      }
    }
    return size == merged.length ? merged : Arrays.copyOf(merged, size);
  }
}
