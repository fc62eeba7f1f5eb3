package dev.bylaw.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Policies that can be written out for the engine, and can decide a call by themselves. */
interface Model {
  /** What stands under {@code policy:}. */
  Tree written();

  Answer decide(Facts facts);

  /** The same policies, with the policies and their statements or rules in another order. */
  Model shuffled(Dice dice);

  /** Each way to leave out one policy, statement or rule, for making a failure small. */
  Stream<Model> smaller();

  /** Each way to leave out one item, or to replace it with a smaller one. */
  static <T> Stream<List<T>> smaller(List<T> items, Function<T, Stream<T>> smallerItems) {
    Stream.Builder<List<T>> lists = Stream.builder();
    for (int i = 0; i < items.size(); i++) {
      List<T> without = new ArrayList<>(items);
      T item = without.remove(i);
      lists.add(without);
      for (T smallerItem : smallerItems.apply(item).toList()) {
        List<T> with = new ArrayList<>(without);
        with.add(i, smallerItem);
        lists.add(with);
      }
    }
    return lists.build();
  }
}
