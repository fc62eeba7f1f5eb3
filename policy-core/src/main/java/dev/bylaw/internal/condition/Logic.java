package dev.bylaw.internal.condition;

import java.util.List;
import java.util.stream.IntStream;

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
  static Condition secret(Condition condition) {
    return new Secret(condition);
  }

  static boolean isSecret(Condition condition) {
    return condition instanceof Secret;
  }

  /** The code of an {@code and} without the parts whose bits are set. */
  static Condition without(Condition condition, long conjuncts) {
    if (condition instanceof Secret secret) {
      return new Secret(without(secret.condition, conjuncts));
    }
    List<Condition> rest = except(conjuncts(condition), conjuncts);
    return rest.isEmpty() ? Condition.ALWAYS : allOf(rest);
  }

  /** These are, in order, the code of {@link Requirements#conjuncts}. */
  private static List<Condition> conjuncts(Condition condition) {
    return condition instanceof Junction and && and.decisive == Truth.FALSE
        ? and.parts.stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(condition);
  }

  static <T> List<T> except(List<T> parts, long bits) {
    return IntStream.range(0, parts.size())
        .filter(i -> i >= Long.SIZE || (bits >>> i & 1) == 0)
        .mapToObj(parts::get)
        .toList();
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
}
