package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.ConditionIndex.Fork;
import dev.bylaw.internal.condition.Requirements.Requirement;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.support.Maps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds {@link ConditionIndex}es. Each node forks on the value that most of its items test, and of
 * those on the one that parts them best, so the order in which conditions are written is moot.
 */
public final class IndexBuilder<T, P> {
  /** What the index needs to know of its items. */
  public interface Items<T, P> {
    CheckedCondition conditionOf(T item);

    /** Another condition that must not be false for the item to matter. */
    default CheckedCondition guardOf(T item) {
      return CheckedCondition.NONE;
    }

    /** Whether evaluating a node matters even where a later part of its condition is false. */
    boolean isBarrier(Expr node);

    /** The item, for calls of which all but this rest of its condition is known to hold. */
    default T given(T item, Supplier<CheckedCondition> rest) {
      return item;
    }

    /** Whether its author may not make the index grow by more than a fixed amount for it. */
    default boolean isUntrusted(T item) {
      return false;
    }

    P pack(List<T> items);
  }

  /** Lists in a condition multiply an item's places, so there is a bound on those. */
  private static final int PLACES = 64;

  private static final int PLACES_A_KEY = 4;
  private static final int UNTRUSTED_PLACES = 2;

  /** An item, with its forms by the parts of its condition that are known to hold. */
  private final class Item {
    final T whole;
    final Map<Long, T> forms = new HashMap<>(2);

    Item(T whole) {
      this.whole = whole;
    }

    T given(long proven) {
      return proven == 0
          ? whole
          : forms.computeIfAbsent(
              proven, key -> items.given(whole, () -> restOf(items.conditionOf(whole), proven)));
    }
  }

  /** One alternative of an item, on its way down the tree. Equal only to itself. */
  private final class Entry {
    final Item item;
    final List<Requirement> open;
    final long proven;
    final int copies;
    final int placesLeft;

    Entry(Item item, List<Requirement> open, long proven, int copies, int placesLeft) {
      this.item = item;
      this.open =
          open.stream().filter(it -> (long) copies * it.keys().size() <= placesLeft).toList();
      this.proven = proven;
      this.copies = copies;
      this.placesLeft = placesLeft;
    }

    Entry past(Requirement met) {
      List<Requirement> rest = new ArrayList<>(open);
      rest.remove(met);
      int more = copies * met.keys().size();
      return new Entry(item, rest, proven | met.conjunct(), more, placesLeft - more);
    }
  }

  /** How many entries test a selector, and against which keys. */
  private static final class Use {
    int entries;
    final Set<String> keys = new HashSet<>();
  }

  private static final Comparator<Use> BY_GAIN =
      Comparator.<Use>comparingInt(use -> use.entries).thenComparingInt(use -> use.keys.size());

  private final Items<T, P> items;
  private final Map<Selector, Selector.Code> selectors = new HashMap<>();
  private final Map<String, String> keys = new HashMap<>();
  private final Map<CheckedCondition, CheckedCondition> rests = new HashMap<>();

  public IndexBuilder(Items<T, P> items) {
    this.items = items;
  }

  /** Null if no index would spare any work. */
  public @Nullable ConditionIndex<P> build(List<T> all) {
    if (all.size() < 2) {
      return null;
    }
    List<Entry> entries = new ArrayList<>();
    all.forEach(item -> addEntries(new Item(item), entries));
    ConditionIndex<P> root = node(entries);
    return root instanceof ConditionIndex.Leaf ? null : root;
  }

  private void addEntries(Item item, List<Entry> entries) {
    List<Expr> own = Requirements.conjuncts(items.conditionOf(item.whole).tree());
    List<Requirement> guards =
        Requirements.of(
                Requirements.conjuncts(items.guardOf(item.whole).tree()),
                false,
                items::isBarrier,
                false)
            .get(0);
    boolean untrusted = items.isUntrusted(item.whole);
    for (List<Requirement> alternative : Requirements.of(own, true, items::isBarrier, !untrusted)) {
      List<Requirement> open = Stream.concat(alternative.stream(), guards.stream()).toList();
      int places = PLACES + PLACES_A_KEY * open.stream().mapToInt(it -> it.keys().size()).sum();
      entries.add(new Entry(item, open, 0, 1, untrusted ? UNTRUSTED_PLACES : places));
    }
  }

  private ConditionIndex<P> node(List<Entry> entries) {
    Map<Selector, Use> uses = new LinkedHashMap<>();
    for (Entry entry : entries.size() > 1 ? entries : List.<Entry>of()) {
      for (Requirement requirement : entry.open) {
        Use use = uses.computeIfAbsent(requirement.selector(), key -> new Use());
        use.entries++;
        use.keys.addAll(requirement.keys());
      }
    }
    Map<Selector, Integer> ranks = new HashMap<>();
    uses.entrySet().stream()
        .filter(use -> use.getValue().entries >= use.getKey().kind().fewest)
        .sorted(Map.Entry.comparingByValue(BY_GAIN.reversed()))
        .forEachOrdered(use -> ranks.put(use.getKey(), ranks.size()));

    List<T> here = new ArrayList<>();
    Map<Selector, Map<Entry, Requirement>> groups = new LinkedHashMap<>();
    for (Entry entry : entries) {
      entry.open.stream()
          .filter(it -> ranks.containsKey(it.selector()))
          .min(Comparator.comparing(it -> ranks.getOrDefault(it.selector(), 0)))
          .ifPresentOrElse(
              best ->
                  groups
                      .computeIfAbsent(best.selector(), key -> new LinkedHashMap<>())
                      .put(entry, best),
              () -> here.add(entry.item.given(entry.proven)));
    }
    List<ConditionIndex<P>> parts = new ArrayList<>();
    if (!here.isEmpty()) {
      parts.add(new ConditionIndex.Leaf<>(items.pack(here)));
    }
    groups.forEach((selector, group) -> parts.add(fork(selector, group)));
    return parts.size() == 1 ? parts.get(0) : new ConditionIndex.Union<>(List.copyOf(parts));
  }

  private Fork<P> fork(Selector selector, Map<Entry, Requirement> group) {
    Map<String, List<Entry>> byKey = new HashMap<>();
    group.forEach((entry, requirement) -> {
      Entry next = entry.past(requirement);
      for (String key : requirement.keys()) {
        byKey
            .computeIfAbsent(keys.computeIfAbsent(key, it -> it), it -> new ArrayList<>())
            .add(next);
      }
    });
    // The values of a list that the same items hold lead to one branch.
    Map<List<Entry>, ConditionIndex<P>> built = new HashMap<>();
    Map<String, ConditionIndex<P>> branches =
        Maps.mapValues(byKey, held -> built.computeIfAbsent(held, this::node));
    P all =
        items.pack(group.keySet().stream().map(entry -> entry.item.given(entry.proven)).toList());
    return new Fork<>(selectors.computeIfAbsent(selector, Selector.Code::new), branches, all);
  }

  /** Equal rests are one object, which is therefore likely to be in the processor's cache. */
  private CheckedCondition restOf(CheckedCondition condition, long proven) {
    return rests.computeIfAbsent(condition.without(proven), rest -> rest);
  }
}
