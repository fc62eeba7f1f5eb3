package dev.bylaw.internal.tool;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.ConditionIndex;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.IndexBuilder;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.support.SortedArrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the rules or violations whose conditions may not be false. */
@SuppressWarnings("ArrayRecordComponent")
record ClauseIndex(Ranked[] all, @Nullable ConditionIndex<Ranked[]> index) {
  static ClauseIndex of(List<Ranked> clauses) {
    Filing filing = new Filing();
    return new ClauseIndex(filing.pack(clauses), new IndexBuilder<>(filing).build(clauses));
  }

  Ranked[] select(DecisionState state) {
    Ranked[] found =
        index == null || state.unknowns() != null ? all : index.select(state, Ranked::merge);
    return found == null ? Ranked.NONE : found;
  }

  private static final class Filing implements IndexBuilder.Items<Ranked, Ranked[]> {
    @Override
    public CheckedCondition conditionOf(Ranked it) {
      return it.rest();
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
    public Ranked given(Ranked it, Supplier<CheckedCondition> rest) {
      return new Ranked(it.rank(), it.clause(), rest.get(), it.sole());
    }

    @Override
    public Ranked[] pack(List<Ranked> clauses) {
      return SortedArrays.of(clauses.toArray(Ranked.NONE), Ranked::rank);
    }
  }
}
