package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Expr.Literal;
import dev.bylaw.internal.expr.Operator.Connective;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a condition as far as what is known allows, and returns the <em>residual</em>: a tree
 * that comes to the same on every call that fits the knowledge, as long as no limiter is exhausted
 * and nothing throws. Every question of the form "what if this is unknown?" is put to it.
 */
public final class PartialEvaluator {
  /** The residual of what is undecided whatever the unknowns are. */
  static final Expr UNDECIDED = new Literal(null, Expr.NOWHERE);

  /** What is known. It is asked about a test before that test's parts, in evaluation order. */
  @FunctionalInterface
  public interface Knowledge {
    /** What the test comes to; null if that is open. */
    @Nullable Truth of(Expr test);
  }

  private PartialEvaluator() {}

  public static Expr residual(Expr test, Knowledge knowledge) {
    Truth known = knowledge.of(test);
    if (known != null) {
      return known == Truth.TRUE ? Literal.TRUE : known == Truth.FALSE ? Literal.FALSE : UNDECIDED;
    }
    if (test.is(Connective.NOT)) {
      Expr inner = residual(test.operands().get(0), knowledge);
      if (inner.equals(Literal.TRUE) || inner.equals(Literal.FALSE)) {
        return inner.equals(Literal.TRUE) ? Literal.FALSE : Literal.TRUE;
      }
      return inner.equals(UNDECIDED) ? inner : Expr.not(inner);
    }
    if (test.is(Connective.AND)) {
      return junction(test, Connective.AND, Literal.FALSE, Literal.TRUE, knowledge);
    }
    return test.is(Connective.OR)
        ? junction(test, Connective.OR, Literal.TRUE, Literal.FALSE, knowledge)
        : test;
  }

  private static Expr junction(
      Expr test, Connective connective, Expr decisive, Expr neutral, Knowledge knowledge) {
    List<Expr> open = new ArrayList<>();
    for (Expr part : test.operands()) {
      Expr left = residual(part, knowledge);
      if (left.equals(decisive)) {
        return decisive;
      }
      if (!left.equals(neutral)) {
        open.add(left);
      }
    }
    return open.isEmpty() ? neutral : Expr.join(connective, open, test.position());
  }

  /** The condition as it is while its limiters have permits. */
  public static Expr withoutLimiters(Expr test) {
    return residual(test, node -> node.isLimiter() ? Truth.TRUE : null);
  }

  /** Whether some call could make the residual true. */
  static boolean mayHold(Expr residual) {
    if (residual.is(Connective.AND)) {
      return residual.operands().stream().allMatch(PartialEvaluator::mayHold);
    }
    return residual.is(Connective.OR)
        ? residual.operands().stream().anyMatch(PartialEvaluator::mayHold)
        : !residual.equals(Literal.FALSE) && !residual.equals(UNDECIDED);
  }
}
