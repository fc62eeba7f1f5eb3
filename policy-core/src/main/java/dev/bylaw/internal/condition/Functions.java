package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Shape;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.path.Template;
import dev.bylaw.object.ObjectReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The built-in operators, methods and functions that compute a value from other values. */
public final class Functions {

  /** The arithmetic operators, to 34 digits. Division is exact: {@code 7 / 2} is 3.5. */
  public enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER;

    BigDecimal apply(BigDecimal a, BigDecimal b) {
      return switch (this) {
        case ADD -> a.add(b, MathContext.DECIMAL128);
        case SUBTRACT -> a.subtract(b, MathContext.DECIMAL128);
        case MULTIPLY -> a.multiply(b, MathContext.DECIMAL128);
        case DIVIDE -> a.divide(b, MathContext.DECIMAL128);
        case REMAINDER -> a.remainder(b, MathContext.DECIMAL128);
      };
    }
  }

  /** Beyond this scale, BigDecimal's remainder would spend seconds on a caller's number. */
  private static final int LARGEST_SCALE = 1_000;

  /** A division takes as long as this many other nodes. */
  private static final int CALCULATION = 16;

  record Computed(
      String description,
      Shape shape,
      List<Names.Name> sources,
      boolean meansEmptyText,
      Operand body)
      implements Operand {
    /** A value that is no name's text. */
    Computed(String description, Operand body) {
      this(description, Shape.SCALAR, List.of(), false, body);
    }

    @Override
    public @Nullable Object value(DecisionState state) {
      state.spendOnNodes(1);
      return body.value(state);
    }

    @Override
    public String toString() {
      return description;
    }
  }

  private Functions() {}

  public static Operand arithmetic(Operand left, Arithmetic operator, Operand right) {
    Comparisons.requireScalar(left);
    Comparisons.requireScalar(right);
    return new Computed(
        "a calculation",
        state -> {
          state.spendOnNodes(CALCULATION);
          BigDecimal a = term(left, state);
          BigDecimal b = a == null ? null : term(right, state);
          return a == null || b == null ? Unknown.UNDECIDED : operator.apply(a, b);
        });
  }

  private static @Nullable BigDecimal term(Operand operand, DecisionState state) {
    Object value = operand.value(state);
    Number number = Values.number(value);
    BigDecimal decimal = number == null ? null : Values.decimal(number);
    if (decimal == null || Math.abs((long) decimal.scale()) > LARGEST_SCALE) {
      state.undecided(operand, value, "a number");
      return null;
    }
    return decimal;
  }

  /** {@code first ?: fallback}. As in SpEL, the empty string falls back too. */
  public static Operand elvis(Operand first, Operand fallback) {
    return new Computed(
        first + " ?: " + fallback,
        first.shape() == Shape.SCALAR ? Shape.ANY : first.shape(),
        sourcesOf(List.of(first, fallback)),
        fallback.meansEmptyText(),
        state -> {
          Object value = first.value(state);
          return value == null || value == Unknown.MISSING || "".equals(value)
              ? fallback.value(state)
              : value;
        });
  }

  public static Operand ternary(Condition test, Operand ifTrue, Operand ifFalse) {
    return new Computed(
        "a choice",
        Shape.ANY,
        sourcesOf(List.of(ifTrue, ifFalse)),
        false,
        state ->
            switch (test.test(state)) {
              case TRUE -> ifTrue.value(state);
              case FALSE -> ifFalse.value(state);
              case UNDECIDED, LIMITED -> Unknown.UNDECIDED;
            });
  }

  /** An absent value stays absent. */
  public static Operand lowerCase(Operand operand) {
    Comparisons.requireScalar(operand);
    return new Computed(
        operand.toString(),
        Comparisons.ignoresCase(operand) ? operand.shape() : Shape.SCALAR,
        operand.sources(),
        operand.meansEmptyText(),
        state -> {
          Object value = operand.value(state);
          String text = Values.text(value);
          if (text != null) {
            state.spendOn(text.length());
            return text.toLowerCase(Locale.ROOT);
          }
          return value == null ? null : state.unknown(operand, value, "text");
        });
  }

  /** The size of a list or map, or the length of text. An absent value is empty. */
  public static Operand size(Operand operand) {
    return new Computed(
        operand + ".size()",
        state -> {
          Object value = operand.value(state);
          String text = value == null ? "" : Values.text(value);
          if (text != null) {
            return text.length();
          }
          Collection<?> items =
              value instanceof Map<?, ?> map ? map.keySet() : ObjectReader.items(value);
          return items != null ? items.size() : state.unknown(operand, value, "text or a list");
        });
  }

  /** Text with holes, each of which must have a value that is not empty. */
  public static Operand template(Template template, List<Operand> holes) {
    holes.forEach(Comparisons::requireScalar);
    if (holes.isEmpty()) {
      return new Operand.Literal(template.literals().get(0));
    }
    if (template.literals().equals(List.of("", ""))) {
      return holes.get(0);
    }
    return new Computed(
        "a template",
        Shape.SCALAR,
        sourcesOf(holes),
        false,
        state -> {
          String[] texts = new String[holes.size()];
          for (int i = 0; i < texts.length; i++) {
            Object value = state.unlessEmpty(holes.get(i), holes.get(i).value(state));
            String text = Values.text(value);
            if (text == null) {
              return state.unknown(holes.get(i), value, "text");
            }
            // The text is built in memory, which is dearer than reading it.
            state.spendOn(16L * text.length());
            texts[i] = text;
          }
          return template.fill(i -> texts[i]);
        });
  }

  private static List<Names.Name> sourcesOf(List<Operand> operands) {
    return operands.stream().flatMap(operand -> operand.sources().stream()).toList();
  }
}
