package dev.bylaw.internal.condition;

import dev.bylaw.RiskLevel;
import dev.bylaw.internal.condition.Operand.Literal;
import dev.bylaw.internal.condition.Operand.Shape;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.syntax.Messages;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Equality, membership and ordering. The factories throw IllegalArgumentException, with a message
 * for the author, for operands that can never be compared.
 *
 * <p>Against a literal, an absent value reads as the empty string. Against anything else it is
 * undecided, and so is empty text, so that an absent owner never equals an absent id.
 */
public final class Comparisons {
  private static final List<String> RISK_LEVELS =
      Arrays.stream(RiskLevel.values()).map(RiskLevel::toString).toList();

  /** The four orderings. */
  public enum Order {
    LESS,
    AT_MOST,
    AT_LEAST,
    GREATER;

    Truth of(int comparison) {
      return Truth.of(
          switch (this) {
            case LESS -> comparison < 0;
            case AT_MOST -> comparison <= 0;
            case AT_LEAST -> comparison >= 0;
            case GREATER -> comparison > 0;
          });
    }
  }

  private Comparisons() {}

  public static Condition equal(Operand left, Operand right, boolean ignoreCase) {
    if (left instanceof Literal && !(right instanceof Literal)) {
      return equal(right, left, ignoreCase);
    }
    return Doubt.ofWhole(fold -> test(left, right, fold), ignoreCase, List.of(left, right));
  }

  private static Test test(Operand left, Operand right, boolean ignoreCase) {
    if (right instanceof Literal literal && literal.constant() == null) {
      return new IsAbsent(left);
    }
    requireScalar(left);
    requireScalar(right);
    requireRiskLevel(left, right);
    return new Equal(left, right, ignoreCase || ignoresCase(left) || ignoresCase(right));
  }

  /** Whether the value equals one of the items. */
  public static Condition in(Operand value, List<Operand> items, boolean ignoreCase) {
    requireScalar(value);
    if (value instanceof Literal) {
      return Logic.anyOf(items.stream().map(item -> equal(value, item, ignoreCase)).toList());
    }
    List<Operand> operands = Stream.concat(Stream.of(value), items.stream()).toList();
    return Doubt.ofWhole(fold -> inList(value, items, fold), ignoreCase, operands);
  }

  private static Condition inList(Operand value, List<Operand> items, boolean ignoreCase) {
    boolean fold = ignoreCase || ignoresCase(value);
    Set<String> texts = new HashSet<>();
    boolean onlyTexts = true;
    for (Operand item : items) {
      if (item instanceof Literal literal && literal.constant() instanceof String text) {
        texts.add(fold ? CanonicalPath.foldCase(text) : text);
      } else {
        onlyTexts = false;
      }
    }
    List<Test> tests = items.stream().map(item -> test(value, item, ignoreCase)).toList();
    return new In(value, tests, onlyTexts ? texts : null, fold);
  }

  public static Condition order(Operand left, Order order, Operand right) {
    requireScalar(left);
    requireScalar(right);
    requireRiskLevel(left, right);
    requireRiskLevel(right, left);
    boolean risks = left.shape() == Shape.RISK_LEVEL || right.shape() == Shape.RISK_LEVEL;
    return risks ? new Ordered(rank(left), order, rank(right)) : new Ordered(left, order, right);
  }

  /** Whether the operand is a literal that can be neither ordered nor calculated with. */
  public static boolean isNonNumericLiteral(Operand operand) {
    return operand instanceof Literal literal && Values.number(literal.constant()) == null;
  }

  public static boolean ignoresCase(Operand operand) {
    return operand.shape() == Shape.CASELESS || operand.shape() == Shape.RISK_LEVEL;
  }

  static void requireScalar(Operand operand) {
    if (operand.shape() == Shape.LIST) {
      throw new IllegalArgumentException(
          operand + " is a list, which cannot be compared with a single value; use contains");
    }
  }

  private static void requireRiskLevel(Operand name, Operand other) {
    if (name.shape() == Shape.RISK_LEVEL && other instanceof Literal literal) {
      String word = String.valueOf(literal.constant());
      if (!RISK_LEVELS.contains(word.toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException(Messages.unknown("risk level", word, RISK_LEVELS));
      }
    }
  }

  /** A risk level as a number. Only the call's own level orders as low when it is absent. */
  private static Operand rank(Operand operand) {
    return state -> {
      Object value = operand.value(state);
      if (value == null && operand.shape() == Shape.RISK_LEVEL) {
        return 0;
      }
      String text = Values.text(value);
      int rank = text == null ? -1 : RISK_LEVELS.indexOf(text.toLowerCase(Locale.ROOT));
      return rank >= 0 ? rank : state.unknown(operand, value, "a risk level");
    };
  }

  /** A comparison that can be given its left value, so that a list reads that only once. */
  private interface Test extends Condition {
    Truth test(DecisionState state, @Nullable Object left);
  }

  private record IsAbsent(Operand operand) implements Test {
    @Override
    public Truth test(DecisionState state) {
      return test(state, operand.value(state));
    }

    @Override
    public Truth test(DecisionState state, @Nullable Object value) {
      return value == Unknown.UNDECIDED
          ? Truth.UNDECIDED
          : Truth.of(value == null || value == Unknown.MISSING);
    }
  }

  /** If one side is a literal, it is the right one. */
  record Equal(Operand left, Operand right, boolean ignoreCase) implements Test, OnValues {
    @Override
    public List<Operand> operands() {
      return List.of(left, right);
    }

    @Override
    public Truth test(DecisionState state) {
      return test(state, left.value(state));
    }

    @Override
    public Truth test(DecisionState state, @Nullable Object value) {
      Object a = value;
      Object b;
      if (right instanceof Literal literal) {
        b = literal.constant();
        if (a == null) {
          return Truth.of("".equals(b));
        }
      } else {
        a = state.unlessEmpty(left, value);
        b = state.unlessEmpty(right, right.value(state));
      }
      if (a == null || a instanceof Unknown) {
        return state.undecided(left, a, "known");
      }
      if (b == null || b instanceof Unknown) {
        return state.undecided(right, b, "known");
      }
      Truth truth = Values.equal(a, b, ignoreCase);
      return truth == Truth.UNDECIDED
          ? state.undecided(left + Values.whyIncomparable(a, b) + right)
          : truth;
    }
  }

  /** Text is one look-up in a list of only texts, however long; the rest goes item by item. */
  private record In(Operand operand, List<Test> items, @Nullable Set<String> texts, boolean fold)
      implements OnValues {
    @Override
    public List<Operand> operands() {
      return items.stream().allMatch(Equal.class::isInstance) ? List.of(operand) : List.of();
    }

    @Override
    public Truth test(DecisionState state) {
      Object value = operand.value(state);
      if (texts != null && Objects.requireNonNullElse(value, "") instanceof String text) {
        return Truth.of(texts.contains(fold ? CanonicalPath.foldCase(text) : text));
      }
      state.spendOn(
          items.size() * (value instanceof String text ? 4L + Math.min(text.length(), 256) : 4L));
      Truth found = Truth.FALSE;
      for (int i = 0; i < items.size() && found != Truth.TRUE; i++) {
        found = found.or(items.get(i).test(state, value));
      }
      return found;
    }
  }

  private record Ordered(Operand left, Order order, Operand right) implements OnValues {
    @Override
    public List<Operand> operands() {
      return List.of(left, right);
    }

    @Override
    public Truth test(DecisionState state) {
      Object a = left.value(state);
      Number x = Values.number(a);
      if (x == null) {
        return state.undecided(left, a, "a number");
      }
      Object b = right.value(state);
      Number y = Values.number(b);
      return y == null ? state.undecided(right, b, "a number") : order.of(Values.compare(x, y));
    }
  }
}
