package dev.bylaw.internal.tool;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.support.SortedArrays;
import java.util.Arrays;
import java.util.List;

/**
 * A rule or a violation, at its place in its level's order of evaluation. Arrays of these are
 * sorted by that.
 *
 * @param rest its condition, without the parts that an index has shown to hold
 * @param sole the decision for a call that this grants, and to which no other rule applies
 */
record Ranked(int rank, Clause clause, CheckedCondition rest, Decision sole) {
  static final Ranked[] NONE = {};

  static Ranked[] inOrder(List<? extends Clause> clauses, String version) {
    Ranked[] ranked = new Ranked[clauses.size()];
    Arrays.setAll(
        ranked,
        rank -> {
          Clause it = clauses.get(rank);
          Decision sole =
              new Decision(
                  Outcome.ALLOW,
                  it.policyId(),
                  it.id(),
                  null,
                  null,
                  List.of(),
                  List.of(it.id()),
                  null,
                  null);
          return new Ranked(rank, it, it.condition(), sole.withVersion(version));
        });
    return ranked;
  }

  CheckedRule rule() {
    return (CheckedRule) clause;
  }

  static Ranked[] merge(Ranked[] a, Ranked[] b) {
    return SortedArrays.merge(a, b, Ranked::rank);
  }
}
