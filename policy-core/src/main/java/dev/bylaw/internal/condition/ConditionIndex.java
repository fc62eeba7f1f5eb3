package dev.bylaw.internal.condition;

import dev.bylaw.internal.support.Merges;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A decision tree over items that have conditions. It leaves an item out only where its condition
 * is surely false, and never where that might be undecided: a value that cannot be looked up with
 * certainty gets all the items below it.
 *
 * @param <P> some items, packed
 */
public final class ConditionIndex<P> {
  /**
   * Items by what they require of one value.
   *
   * @param all those of every branch, for a value that cannot be looked up
   */
  record Fork<P>(Selector.Code selector, Map<String, ConditionIndex<P>> branches, P all) {}

  /** The items that require nothing more. */
  private final @Nullable P here;

  private final Fork<P> @Nullable [] forks;

  @SuppressWarnings("unchecked")
  ConditionIndex(@Nullable P here, List<Fork<P>> forks) {
    this.here = here;
    this.forks = forks.isEmpty() ? null : (Fork<P>[]) forks.toArray(Fork<?>[]::new);
  }

  boolean hasForks() {
    return forks != null;
  }

  /** The items whose conditions may not be false; null if there are none. */
  public @Nullable P select(DecisionState state, BinaryOperator<P> merge) {
    if (forks == null) {
      return here;
    }
    if (forks.length == 1) {
      P found = select(forks[0], state, merge);
      return found == null ? here : here == null ? found : merge.apply(here, found);
    }
    List<P> parts = new ArrayList<>();
    addUnlessNull(here, parts);
    for (Fork<P> fork : forks) {
      addUnlessNull(select(fork, state, merge), parts);
    }
    return parts.isEmpty() ? null : Merges.all(parts, merge);
  }

  private static <P> @Nullable P select(
      Fork<P> fork, DecisionState state, BinaryOperator<P> merge) {
    if (fork.selector.kind == Selector.Kind.VALUE) {
      Object key = fork.selector.key(state);
      if (key == null) {
        return fork.all;
      }
      ConditionIndex<P> branch = key instanceof String text ? fork.branches.get(text) : null;
      return branch == null ? null : branch.select(state, merge);
    }
    Collection<String> keys =
        fork.selector.keys(state, Collections.unmodifiableSet(fork.branches.keySet()));
    if (keys == null) {
      return fork.all;
    }
    List<P> parts = new ArrayList<>(keys.size());
    for (String key : keys) {
      ConditionIndex<P> branch = fork.branches.get(key);
      addUnlessNull(branch == null ? null : branch.select(state, merge), parts);
    }
    return parts.isEmpty() ? null : Merges.all(parts, merge);
  }

  private static <P> void addUnlessNull(@Nullable P part, List<P> parts) {
    if (part != null) {
      parts.add(part);
    }
  }
}
