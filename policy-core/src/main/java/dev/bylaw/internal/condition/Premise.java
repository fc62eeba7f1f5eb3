package dev.bylaw.internal.condition;

import dev.bylaw.Action;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Expr.Literal;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.support.Work;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition that is taken to be true, to tell what follows from it. */
public final class Premise {
  private final Expr condition;
  private final Work work;

  /** The tests that are true, and so also those whose negation is. */
  private final List<Expr> facts = new ArrayList<>();

  /** The size of the facts, which bounds what comparing a test with them costs. */
  private int nodes;

  private @Nullable Boolean needsSignIn;

  public Premise(Expr condition, Work work) {
    this.condition = condition;
    this.work = work;
    add(condition);
  }

  private void add(Expr fact) {
    work.spend(16);
    if (fact.is(Connective.AND)) {
      fact.operands().forEach(this::add);
    } else {
      int size = fact.nodes().size();
      work.spend(16L * size);
      nodes += size;
      facts.add(fact);
    }
  }

  /**
   * Whether the conclusion surely holds too; false means "cannot tell". Throws {@link Work.Spent}.
   */
  public boolean implies(Expr conclusion) {
    Expr residual = PartialEvaluator.residual(conclusion, this::truthOf);
    if (residual.equals(Literal.TRUE)) {
      return true;
    }
    for (Expr fact : facts) {
      if (fact.is(Connective.OR)
          && fact.operands().stream().allMatch(each -> new Premise(each, work).implies(residual))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Truth truthOf(Expr test) {
    work.spend(16L * (1 + nodes));
    for (Expr fact : facts) {
      if (fact.equals(test) || (fact.is(Connective.NOT) && fact.operands().get(0).equals(test))) {
        return Truth.of(fact.equals(test));
      }
    }
    return test.is(Operator.Caller.AUTHENTICATED) && needsSignIn() ? Truth.TRUE : null;
  }

  /** Whether no call by an anonymous caller could meet the condition. */
  private boolean needsSignIn() {
    if (needsSignIn == null) {
      PolicyPrincipal nobody = PolicyPrincipal.anonymous();
      Action anything = new Action("", null);
      var state =
          new DecisionState(
              nobody,
              anything,
              new Environment.Trial(InstantSource.system()),
              Permits.ASSUME,
              false);
      state.payFrom(work);
      Unknowns allButTheCaller = new Unknowns(name -> !name.startsWith("principal."), false);
      needsSignIn = !PartialEvaluator.mayHold(allButTheCaller.residual(condition, state));
    }
    return needsSignIn;
  }
}
