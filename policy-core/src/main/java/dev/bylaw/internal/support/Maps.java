package dev.bylaw.internal.support;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Builds the read-only maps of compiled plans. */
public final class Maps {
  private Maps() {}

  /**
   * Converts each value. The result is a HashMap unless it is empty: {@code Map.copyOf} divides on
   * every look-up, and probes long runs for keys such as {@code t1}, {@code t2}.
   */
  @SuppressWarnings(
      "MixedMutabilityReturnType") // No caller writes to it, and Map.of costs nothing.
  public static <A, B> Map<String, B> mapValues(Map<String, A> map, Function<A, B> convert) {
    if (map.isEmpty()) {
      return Map.of();
    }
    Map<String, B> converted = HashMap.newHashMap(map.size());
    map.forEach((key, value) -> converted.put(key, convert.apply(value)));
    return converted;
  }
}
