package dev.bylaw.internal.condition;

import dev.bylaw.PolicyExtension;
import dev.bylaw.internal.condition.Operand.Reader;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.path.Template;
import dev.bylaw.object.ObjectReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-in operators, methods and functions that compute a value from other values. */
final class Functions {

  /** Beyond this scale, BigDecimal's remainder would spend seconds on a caller's number. */
  private static final int LARGEST_SCALE = 1_000;

  /** A division takes as long as this many other nodes. */
  private static final int CALCULATION = 16;

  private Functions() {}

  /** Reads a condition's result as a value. */
  static Object valueOf(Truth truth) {
    return truth == Truth.UNDECIDED ? Unknown.UNDECIDED : (Object) (truth == Truth.TRUE);
  }

  static Reader list(List<Operand> items) {
    return state -> {
      state.spendOnNodes(items.size());
      List<@Nullable Object> values = new ArrayList<>(items.size());
      for (Operand item : items) {
        Object value = item.value(state);
        if (value instanceof Unknown) {
          return item.unknown(state, value, "known");
        }
        values.add(value);
      }
      return values;
    };
  }

  /** A list of literals, which is built once. */
  static Reader constants(List<Expr> literals) {
    List<@Nullable Object> values = new ArrayList<>();
    literals.forEach(literal -> values.add(((Expr.Literal) literal).value()));
    List<@Nullable Object> list = Collections.<@Nullable Object>unmodifiableList(values);
    return state -> list;
  }

  static Reader call(PolicyExtension.ExpressionFunction function, List<Operand> arguments) {
    Reader values = list(arguments);
    return state ->
        values.value(state) instanceof List<?> list
            ? function.apply(
                new ExtensionContext(state), Collections.<@Nullable Object>unmodifiableList(list))
            : Unknown.UNDECIDED;
  }

  /** To 34 digits. Division is exact: {@code 7 / 2} is 3.5. */
  static Reader arithmetic(Operand left, Operator.Arithmetic operator, Operand right) {
    return state -> {
      state.spendOnNodes(CALCULATION);
      Object first = left.value(state);
      if (first == null || first instanceof Unknown) {
        return left.unknown(state, first, "known");
      }
      Object second = right.value(state);
      BigDecimal a = term(first);
      BigDecimal b = a == null ? null : term(second);
      if (a == null || b == null) {
        boolean add = operator == Operator.Arithmetic.ADD;
        Object time =
            add || operator == Operator.Arithmetic.SUBTRACT
                ? Times.calculate(
                    Times.read(state, first, left.isClaim),
                    add,
                    Times.read(state, second, right.isClaim))
                : null;
        return time != null ? time : valueOf(Times.misfit(state, left, first, right, second));
      }
      return switch (operator) {
        case ADD -> a.add(b, MathContext.DECIMAL128);
        case SUBTRACT -> a.subtract(b, MathContext.DECIMAL128);
        case MULTIPLY -> a.multiply(b, MathContext.DECIMAL128);
        case DIVIDE -> a.divide(b, MathContext.DECIMAL128);
        case REMAINDER -> a.remainder(b, MathContext.DECIMAL128);
      };
    };
  }

  private static @Nullable BigDecimal term(@Nullable Object value) {
    Number number = Values.number(value);
    BigDecimal decimal = number == null ? null : Values.decimal(number);
    return decimal == null || Math.abs((long) decimal.scale()) > LARGEST_SCALE ? null : decimal;
  }

  static Reader unlessNull(Operand guard, Operand guarded) {
    return state -> {
      Object value = guard.value(state);
      if (value == null || value instanceof Unknown) {
        return value == Unknown.UNDECIDED ? value : Unknown.NULL;
      }
      return guarded.exactValue(state);
    };
  }

  /** {@code first ?: fallback}. As in SpEL, the empty string falls back too. */
  static Reader elvis(Operand first, Operand fallback) {
    return state -> {
      Object value = first.value(state);
      return value == null || value == Unknown.MISSING || "".equals(value)
          ? fallback.exactValue(state)
          : value;
    };
  }

  static Reader choice(Condition test, Operand ifTrue, Operand ifFalse) {
    return state ->
        switch (test.test(state)) {
          case TRUE -> ifTrue.exactValue(state);
          case FALSE -> ifFalse.exactValue(state);
          case UNDECIDED, LIMITED -> Unknown.UNDECIDED;
        };
  }

  /** An absent value stays absent. */
  static Reader lowerCase(Operand operand) {
    return state -> {
      Object value = operand.exactValue(state);
      String text = Values.text(value);
      if (text != null) {
        state.spendOn(text.length());
        return text.toLowerCase(Locale.ROOT);
      }
      return value == null || value == Unknown.NULL ? value : operand.unknown(state, value, "text");
    };
  }

  /** The size of a list or map, or the length of text. An absent value is empty. */
  static Reader size(Operand operand) {
    return state -> {
      Object value = operand.exactValue(state);
      String text = value == null ? "" : Values.text(value);
      if (text != null) {
        return text.length();
      }
      Collection<?> items =
          value instanceof Map<?, ?> map ? map.keySet() : ObjectReader.items(value);
      return items != null ? items.size() : operand.unknown(state, value, "text or a list");
    };
  }

  /** Text with holes, each of which must have a value that is not empty. */
  static Reader template(Template template, List<Operand> holes) {
    return state -> {
      String[] texts = new String[holes.size()];
      for (int i = 0; i < texts.length; i++) {
        Object value = holes.get(i).unlessEmpty(state, holes.get(i).value(state));
        String text = Values.text(value);
        if (text == null) {
          return holes.get(i).unknown(state, value, "text");
        }
        // The text is built in memory, which is dearer than reading it.
        state.spendOn(16L * text.length());
        texts[i] = text;
      }
      return template.fill(i -> texts[i]);
    };
  }
}
