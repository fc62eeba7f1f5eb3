package dev.bylaw.internal.tool;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.ConditionIndex;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.IndexBuilder;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the rules or violations whose conditions may not be false, by their ranks. */
@SuppressWarnings("ArrayRecordComponent")
record ClauseIndex(int[] all, @Nullable ConditionIndex<int[]> index) {
  static final int[] NONE = {};

  static ClauseIndex of(Map<Integer, ? extends Clause> clauses) {
    Filing filing = new Filing(clauses);
    List<Integer> ranks = List.copyOf(clauses.keySet());
    return new ClauseIndex(filing.pack(ranks), new IndexBuilder<>(filing).build(ranks));
  }

  /** In rising order. */
  int[] select(DecisionState state) {
    int[] found =
        index == null || state.unknowns() != null ? all : index.select(state, ClauseIndex::merge);
    return found == null ? NONE : found;
  }

  static int[] merge(int[] a, int[] b) {
    if (a.length == 0 || b.length == 0) {
      return a.length == 0 ? b : a;
    }
    int[] merged = new int[a.length + b.length];
    int size = 0;
    for (int i = 0, j = 0; i < a.length || j < b.length; ) {
      int next = j == b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++];
      if (size == 0 || merged[size - 1] != next) {
        merged[size++] = next;
      }
    }
    return Arrays.copyOf(merged, size);
  }

  private record Filing(Map<Integer, ? extends Clause> clauses)
      implements IndexBuilder.Items<Integer, int[]> {
    @Override
    public CheckedCondition conditionOf(Integer rank) {
      return Objects.requireNonNull(clauses.get(rank)).condition();
    }

    /** A tool call is denied if any condition throws, as these may. */
    @Override
    public boolean isBarrier(Expr node) {
      return node.isLimiter()
          || node.isExtension()
          || (node instanceof Expr.Apply it
              && (it.operator() instanceof Operator.Arithmetic
                  || it.operator() instanceof Operator.Matches));
    }

    @Override
    public int[] pack(List<Integer> ranks) {
      return ranks.stream().mapToInt(Integer::intValue).sorted().distinct().toArray();
    }
  }
}
