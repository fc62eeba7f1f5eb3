package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator.Order;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.object.ObjectReader;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Equality, membership and ordering.
 *
 * <p>Against a literal, an absent value reads as the empty string. Against anything else it is
 * undecided, and so is empty text, so that an absent owner never equals an absent id.
 */
final class Comparisons {
  private Comparisons() {}

  static Test equal(Operand left, Operand right, boolean fold) {
    if (right.node instanceof Expr.Literal literal && literal.value() == null) {
      return new IsAbsent(left);
    }
    boolean anyCase = fold || right.node.shape().ignoresCase();
    String text = right.node.literalText();
    return new Equal(left, right, anyCase, text == null || Times.looksLikeOne(text) ? null : text);
  }

  /** Whether the value equals one of the items. */
  static Condition in(Operand value, List<Operand> items, boolean fold) {
    Set<String> texts = new HashSet<>();
    boolean onlyTexts = true;
    for (Operand item : items) {
      String text = item.node.literalText();
      if (text != null && !Times.looksLikeOne(text)) {
        texts.add(fold ? CanonicalPath.foldCase(text) : text);
      } else {
        onlyTexts = false;
      }
    }
    List<Test> tests = items.stream().map(item -> equal(value, item, fold)).toList();
    return new In(value, tests, onlyTexts ? texts : null, fold);
  }

  static Condition order(Operand left, Order order, Operand right) {
    boolean risks = left.node.shape() == Shape.RISK_LEVEL || right.node.shape() == Shape.RISK_LEVEL;
    return risks ? new Ordered(rank(left), order, rank(right)) : new Ordered(left, order, right);
  }

  /** Whether a value is one of some items, of which those that are null are none. */
  static Truth among(
      DecisionState state,
      Collection<? extends @Nullable Object> items,
      Object wanted,
      boolean fold) {
    Truth found = Truth.FALSE;
    for (Object wrapped : items) {
      Object item = ObjectReader.plain(wrapped);
      found = item == null ? found : found.or(same(state, item, wanted, fold));
      if (found == Truth.TRUE) {
        break;
      }
    }
    return found;
  }

  /** Whether two present values are equal. */
  static Truth same(DecisionState state, Object a, Object b, boolean fold) {
    return same(state, a, false, b, false, fold);
  }

  private static Truth same(
      DecisionState state, Object a, boolean aIsClaim, Object b, boolean bIsClaim, boolean fold) {
    Truth truth = Values.equal(a, b, fold);
    return truth == Truth.TRUE ? truth : Times.same(state, a, aIsClaim, b, bIsClaim, truth);
  }

  private static boolean isValue(@Nullable Object value) {
    return value != null && !(value instanceof Unknown);
  }

  /** A risk level as a number. Only the call's own level orders as low when it is absent. */
  private static Operand rank(Operand operand) {
    boolean own = operand.node.shape() == Shape.RISK_LEVEL;
    return new Operand(
        operand.node,
        state -> {
          Object value = operand.value(state);
          if (value == null && own) {
            return 0;
          }
          String text = Values.text(value);
          int rank = text == null ? -1 : Names.RISK_LEVELS.indexOf(text.toLowerCase(Locale.ROOT));
          return rank >= 0 ? rank : operand.unknown(state, value, "a risk level");
        });
  }

  /** A comparison that can be given its left value, so that a list reads that only once. */
  interface Test extends Condition {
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
          : Truth.of(value == null || value instanceof Unknown);
    }
  }

  /**
   * If one side is a literal, it is the right one.
   *
   * @param plainText that literal, if it is text that no other text may mean
   */
  private record Equal(Operand left, Operand right, boolean ignoreCase, @Nullable String plainText)
      implements Test {
    @Override
    public Truth test(DecisionState state) {
      return test(state, left.exactValue(state));
    }

    @Override
    public Truth test(DecisionState state, @Nullable Object value) {
      return plainText != null && value instanceof String text
          ? Values.equalTexts(text, plainText, ignoreCase)
          : compare(state, value);
    }

    private Truth compare(DecisionState state, @Nullable Object value) {
      Object a = value;
      Object b;
      if (right.isLiteral()) {
        b = right.value(state);
        if (a == null) {
          return Truth.of("".equals(b));
        }
      } else {
        a = left.unlessEmpty(state, value);
        b = right.unlessEmpty(state, right.exactValue(state));
      }
      if ((a == Unknown.NULL && isValue(b)) || (b == Unknown.NULL && isValue(a))) {
        return Truth.FALSE;
      }
      if (a == null || a instanceof Unknown) {
        return left.undecided(state, a, "known");
      }
      if (b == null || b instanceof Unknown) {
        return right.undecided(state, b, "known");
      }
      Truth truth = same(state, a, left.isClaim, b, right.isClaim, ignoreCase);
      return truth == Truth.UNDECIDED
          ? state.undecided(left + Values.whyIncomparable(a, b) + right)
          : truth;
    }
  }

  /** Text is one look-up in a list of only texts, however long; the rest goes item by item. */
  private record In(Operand operand, List<Test> items, @Nullable Set<String> texts, boolean fold)
      implements Condition {
    @Override
    public Truth test(DecisionState state) {
      Object value = operand.exactValue(state);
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

  private record Ordered(Operand left, Order order, Operand right) implements Condition {
    @Override
    public Truth test(DecisionState state) {
      Object a = left.value(state);
      if (a == null || a instanceof Unknown) {
        return left.undecided(state, a, "known");
      }
      Object b = right.value(state);
      Number x = Values.number(a);
      Number y = x == null ? null : Values.number(b);
      if (x != null && y != null) {
        return of(Values.compare(x, y));
      }
      Integer comparison =
          Times.compare(Times.read(state, a, left.isClaim), Times.read(state, b, right.isClaim));
      return comparison == null ? Times.misfit(state, left, a, right, b) : of(comparison);
    }

    private Truth of(int comparison) {
      return Truth.of(order.holds(comparison));
    }
  }
}
