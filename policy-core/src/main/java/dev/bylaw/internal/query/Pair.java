package dev.bylaw.internal.query;

import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Filter.Compare.Relation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Solves a comparison of two fields, by trying each way in which they can stand to each other. */
final class Pair {
  private Pair() {}

  /** Null if the fields' types do not go together. */
  static @Nullable Filter solve(
      Field left,
      Field right,
      boolean ordered,
      Hypothesis hypothesis,
      BiPredicate<Object, Object> holds) {
    Class<?> assumed = ordered ? BigDecimal.class : String.class;
    Column a = Column.of(left, assumed, hypothesis);
    Column b = Column.of(right, assumed, hypothesis);
    if ((a.type() != b.type() && !(a.isNumber() && b.isNumber()))
        || (ordered && !a.isNumber() && !a.isTime())) {
      return null;
    }
    Object first = a.other(Set.of());
    Object second = a.other(Set.of(first));
    Object low = a.isNumber() ? second : first;
    Object high = a.isNumber() ? first : second;
    Filter filter =
        related(left, right, holds.test(low, high), holds.test(low, low), holds.test(high, low));
    if (!a.isText()) {
      return filter;
    }
    // Empty text may be undecided, on either side.
    List<Filter> cases = new ArrayList<>();
    for (boolean leftEmpty : List.of(false, true)) {
      for (boolean rightEmpty : List.of(false, true)) {
        Filter result =
            leftEmpty || rightEmpty
                ? Filters.of(holds.test(leftEmpty ? "" : low, rightEmpty ? "" : low))
                : filter;
        cases.add(
            Filters.and(
                Filters.in(left, Set.of(""), !leftEmpty),
                Filters.in(right, Set.of(""), !rightEmpty),
                result));
      }
    }
    return Filters.join(false, cases);
  }

  private static Filter related(
      Field left, Field right, boolean less, boolean equal, boolean greater) {
    if (less == greater) {
      return less == equal
          ? Filters.of(equal)
          : new Filter.Compare(left, equal ? Relation.EQUAL : Relation.NOT_EQUAL, right);
    }
    Relation strict = less ? Relation.LESS : Relation.GREATER;
    return new Filter.Compare(
        left, !equal ? strict : less ? Relation.AT_MOST : Relation.AT_LEAST, right);
  }
}
