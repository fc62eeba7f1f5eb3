package dev.bylaw.internal.condition;

import dev.bylaw.internal.support.Merger;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A decision tree over items that have conditions. It leaves an item out only where its condition
 * is surely false, and never where that might be undecided: a value that cannot be looked up with
 * certainty gets all the items below it.
 *
 * <p>In a large tree the time goes on cache misses, so a node is one object with one table.
 *
 * @param <P> some items, packed
 */
public sealed interface ConditionIndex<P> {

  /** The items whose conditions may not be false; null if there are none. */
  @Nullable P select(DecisionState state, BinaryOperator<P> merge);

  /** Items that require nothing more. */
  record Leaf<P>(P items) implements ConditionIndex<P> {
    @Override
    public P select(DecisionState state, BinaryOperator<P> merge) {
      return items;
    }
  }

  /** Items that require different things. */
  record Union<P>(List<ConditionIndex<P>> parts) implements ConditionIndex<P> {
    @Override
    public @Nullable P select(DecisionState state, BinaryOperator<P> merge) {
      Merger<P> found = new Merger<>(merge);
      for (int i = 0; i < parts.size(); i++) {
        found.add(parts.get(i).select(state, merge));
      }
      return found.result();
    }
  }

  /** Items by what they require of one value. */
  final class Fork<P> implements ConditionIndex<P> {
    private final Selector.Code selector;

    /** Open-addressed, with each key followed by its branch, or by its items if that is a leaf. */
    private final @Nullable Object[] table;

    /** The keys, where the selector yields several. */
    private final Set<String> keys;

    /** The items of every branch, for a value that cannot be looked up. */
    private final P all;

    Fork(Selector.Code selector, Map<String, ConditionIndex<P>> branches, P all) {
      this.selector = selector;
      this.all = all;
      this.keys =
          selector.kind == Selector.Kind.VALUE
              ? Set.of()
              : Collections.unmodifiableSet(new HashSet<>(branches.keySet()));
      this.table = new @Nullable Object[2 * Integer.highestOneBit(branches.size() * 3)];
      branches.forEach((text, branch) -> {
        Object key = selector.keyFor(text);
        int slot = slotOf(key);
        table[slot] = key;
        table[slot + 1] = branch instanceof Leaf<P> leaf ? leaf.items : branch;
      });
    }

    @Override
    public @Nullable P select(DecisionState state, BinaryOperator<P> merge) {
      if (selector.kind == Selector.Kind.VALUE) {
        Object key = selector.key(state);
        return key == null ? all : branch(key, state, merge);
      }
      Collection<String> held = selector.keys(state, keys);
      if (held == null) {
        return all;
      }
      Merger<P> found = new Merger<>(merge);
      for (String key : held) {
        found.add(branch(key, state, merge));
      }
      return found.result();
    }

    @SuppressWarnings("unchecked")
    private @Nullable P branch(Object key, DecisionState state, BinaryOperator<P> merge) {
      Object branch = table[slotOf(key) + 1];
      if (branch instanceof Fork<?> fork) {
        return ((Fork<P>) fork).select(state, merge);
      }
      return branch instanceof Union<?> union
          ? ((Union<P>) union).select(state, merge)
          : (P) branch;
    }

    /** The slot that has the key, or else the free one that it would get. */
    private int slotOf(Object key) {
      int hash = key.hashCode();
      for (int slot = (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32) << 1; ; slot += 2) {
        Object there = table[slot & (table.length - 1)];
        if (there == null || (there.hashCode() == hash && there.equals(key))) {
          return slot & (table.length - 1);
        }
      }
    }
  }
}
