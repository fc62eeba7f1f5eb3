package dev.bylaw.internal.condition;

import dev.bylaw.internal.support.Work;
import java.util.List;

/** The connectives, in three-valued logic. */
public final class Logic {
  private Logic() {}

  public static Condition not(Condition condition) {
    return new Not(condition);
  }

  public static Condition allOf(List<Condition> conditions) {
    return junction(conditions, Truth.FALSE);
  }

  public static Condition anyOf(List<Condition> conditions) {
    return junction(conditions, Truth.TRUE);
  }

  private static Condition junction(List<Condition> conditions, Truth decisive) {
    return conditions.size() == 1
        ? conditions.get(0)
        : new Junction(List.copyOf(conditions), decisive);
  }

  /** The same condition, of which no cause quotes anything. */
  public static Condition secret(Condition condition) {
    return new Secret(condition);
  }

  /** Reads a value as a condition. */
  public static Condition asCondition(Operand operand) {
    if (operand instanceof Result result) {
      return result.condition();
    }
    // Other spellings of these two, which implies() knows.
    if (operand.equals(new Operand.Literal(true))) {
      return Condition.ALWAYS;
    }
    if (operand instanceof Names.Name name && name.text().equals("principal.authenticated")) {
      return PrincipalConditions.AUTHENTICATED;
    }
    return state -> {
      Object value = operand.value(state);
      return value instanceof Boolean flag
          ? Truth.of(flag)
          : state.undecided(operand, value, "true or false");
    };
  }

  /** Reads a condition as a value. */
  public static Operand asOperand(Condition condition) {
    return new Result(condition);
  }

  /** Whether the operand can ever be true or false. */
  public static boolean mayBeBoolean(Operand operand) {
    return operand instanceof Result
        || operand.shape() == Operand.Shape.ANY
        || (operand instanceof Operand.Literal literal && literal.constant() instanceof Boolean);
  }

  /**
   * Whether {@code broad} surely holds wherever {@code narrow} does. It knows only a few laws, so
   * false means "cannot tell". Throws {@link Work.Spent}.
   */
  public static boolean implies(Condition narrow, Condition broad, Work work) {
    work.spend(16);
    if (broad == Condition.ALWAYS || broad.equals(narrow)) {
      return true;
    }
    if (narrow instanceof Secret secret) {
      return implies(secret.condition(), broad, work);
    }
    if (broad instanceof Junction all && all.decisive() == Truth.FALSE) {
      return all.parts().stream().allMatch(part -> implies(narrow, part, work));
    }
    if (narrow instanceof Junction junction) {
      return junction.decisive() == Truth.FALSE
          ? junction.parts().stream().anyMatch(part -> implies(part, broad, work))
          : junction.parts().stream().allMatch(part -> implies(part, broad, work));
    }
    if (broad instanceof Junction any) {
      return any.parts().stream().anyMatch(part -> implies(narrow, part, work));
    }
    return broad == PrincipalConditions.AUTHENTICATED && PrincipalConditions.needsSignIn(narrow);
  }

  /** The condition as it is while its limiters have permits. */
  public static Condition withoutLimiters(Condition condition) {
    if (condition instanceof Junction junction) {
      return new Junction(
          junction.parts().stream().map(Logic::withoutLimiters).toList(), junction.decisive());
    }
    if (condition instanceof Secret secret) {
      return withoutLimiters(secret.condition());
    }
    return condition instanceof Limiter ? Condition.ALWAYS : condition;
  }

  private record Secret(Condition condition) implements Condition {
    @Override
    public Truth test(DecisionState state) {
      return state.evaluateInSecret(condition);
    }
  }

  private record Not(Condition condition) implements Condition {
    @Override
    public Truth test(DecisionState state) {
      return condition.test(state).not();
    }
  }

  /** {@code and}, which one false part decides, or {@code or}, which one true part decides. */
  private record Junction(List<Condition> parts, Truth decisive) implements Condition {
    @Override
    public Truth test(DecisionState state) {
      Truth result = decisive.not();
      for (int i = 0; i < parts.size(); i++) {
        state.spendOnNodes(1);
        Truth truth = state.evaluate(parts.get(i));
        if (truth == decisive || truth == Truth.LIMITED) {
          return truth;
        }
        if (truth == Truth.UNDECIDED) {
          result = truth;
        }
      }
      return result;
    }
  }

  private record Result(Condition condition) implements Operand {
    @Override
    public Object value(DecisionState state) {
      state.spendOnNodes(1);
      Truth truth = condition.test(state);
      return truth == Truth.UNDECIDED ? Unknown.UNDECIDED : (Object) (truth == Truth.TRUE);
    }

    @Override
    public Shape shape() {
      return Shape.SCALAR;
    }

    @Override
    public String toString() {
      return "a comparison's result";
    }
  }
}
