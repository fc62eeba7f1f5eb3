package dev.bylaw.internal.tool;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.support.SortedArrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A rule or a violation, at its place in its level's order of evaluation. Arrays of these are
 * sorted by that.
 *
 * @param rest its condition, without the parts that an index has shown to hold
 */
record Ranked(int rank, Clause clause, CheckedCondition rest) {
  static final Ranked[] NONE = {};

  static Ranked[] inOrder(List<? extends Clause> clauses) {
    return IntStream.range(0, clauses.size())
        .mapToObj(rank -> new Ranked(rank, clauses.get(rank), clauses.get(rank).condition()))
        .toArray(Ranked[]::new);
  }

  CheckedRule rule() {
    return (CheckedRule) clause;
  }

  static Ranked[] merge(Ranked[] a, Ranked[] b) {
    return SortedArrays.merge(a, b, Ranked::rank);
  }
}
