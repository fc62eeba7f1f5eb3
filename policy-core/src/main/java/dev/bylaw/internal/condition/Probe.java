package dev.bylaw.internal.condition;

import dev.bylaw.Action;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.support.Work;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tries single tests outside any decision, with the code that decisions use. Not thread-safe. */
public final class Probe {
  private final DecisionState state =
      new DecisionState(
          PolicyPrincipal.anonymous(),
          new Action("", null),
          new Environment.Trial(InstantSource.system()),
          Permits.ASSUME,
          false);

  private @Nullable Object value;

  /** Takes what pays for the tests. */
  public Probe(Work work) {
    state.payFrom(work);
  }

  /** Returns what a test comes to for each value of the one part of it that is no literal. */
  public Function<@Nullable Object, Truth> of(Expr test, Expr subject) {
    Condition code = Planner.supplying(Map.of(subject, _ -> value)).condition(test);
    return given -> {
      value = given;
      Truth truth = state.evaluate(code);
      state.takeCause();
      return truth;
    };
  }

  /** What a test comes to on every call by an anonymous caller; null if that varies. */
  public @Nullable Truth forAnonymous(Expr test) {
    Expr residual =
        new Unknowns(name -> !name.startsWith("principal."), false).residual(test, state);
    state.takeCause();
    if (residual.equals(PartialEvaluator.UNDECIDED)) {
      return Truth.UNDECIDED;
    }
    return residual instanceof Expr.Literal ? Truth.of(residual.equals(Expr.Literal.TRUE)) : null;
  }
}
