package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import org.jspecify.annotations.Nullable;

/** An expression that is wanted for its value, such as a limit's {@code sum}. */
public final class CheckedValue {

  private final Expr tree;
  private final Operand code;

  public CheckedValue(Expr tree) {
    this.tree = tree;
    this.code = Planner.OF_CALLS.operand(tree);
  }

  public Expr tree() {
    return tree;
  }

  /** Null if it is absent or undecided, or reading it throws. */
  public @Nullable Object read(DecisionState state) {
    Object value = state.readQuietly(code);
    return value instanceof Operand.Unknown ? null : value;
  }
}
