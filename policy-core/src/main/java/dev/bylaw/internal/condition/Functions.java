package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Shape;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.path.Template;
import java.math.BigDecimal;
import java.math.MathContext;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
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

  private record Computed(String description, Shape shape, Operand body) implements Operand {
    @Override
    public @Nullable Object value(Frame frame) {
      return body.value(frame);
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
        Shape.SCALAR,
        frame -> {
          BigDecimal a = term(left, frame);
          BigDecimal b = a == null ? null : term(right, frame);
          return a == null || b == null ? Unknown.UNDECIDED : operator.apply(a, b);
        });
  }

  private static @Nullable BigDecimal term(Operand operand, Frame frame) {
    Object value = operand.value(frame);
    Number number = Values.number(value);
    BigDecimal decimal = number == null ? null : Values.decimal(number);
    if (decimal == null || Math.abs((long) decimal.scale()) > LARGEST_SCALE) {
      frame.undecided(operand, value, "a number");
      return null;
    }
    return decimal;
  }

  /** {@code first ?: fallback}. As in SpEL, the empty string falls back too. */
  public static Operand elvis(Operand first, Operand fallback) {
    return new Computed(
        first + " ?: " + fallback,
        first.shape() == Shape.SCALAR ? Shape.ANY : first.shape(),
        frame -> {
          Object value = first.value(frame);
          return value == null || value == Unknown.MISSING || "".equals(value)
              ? fallback.value(frame)
              : value;
        });
  }

  public static Operand ternary(Condition test, Operand ifTrue, Operand ifFalse) {
    return new Computed(
        "a choice",
        Shape.ANY,
        frame ->
            switch (test.test(frame)) {
              case TRUE -> ifTrue.value(frame);
              case FALSE -> ifFalse.value(frame);
              case UNDECIDED, LIMITED -> Unknown.UNDECIDED;
            });
  }

  /** An absent value stays absent. */
  public static Operand lowerCase(Operand operand) {
    Comparisons.requireScalar(operand);
    return new Computed(
        operand.toString(),
        Comparisons.ignoresCase(operand) ? operand.shape() : Shape.SCALAR,
        frame -> {
          Object value = operand.value(frame);
          String text = Values.text(value);
          if (text != null) {
            return text.toLowerCase(Locale.ROOT);
          }
          return value == null ? null : frame.unknown(operand, value, "text");
        });
  }

  /** The size of a list or map, or the length of text. An absent value is empty. */
  public static Operand size(Operand operand) {
    return new Computed(
        operand + ".size()",
        Shape.SCALAR,
        frame -> {
          Object value = operand.value(frame);
          String text = value == null ? "" : Values.text(value);
          if (text != null) {
            return text.length();
          }
          Collection<?> items = value instanceof Map<?, ?> map ? map.keySet() : Values.items(value);
          return items != null ? items.size() : frame.unknown(operand, value, "text or a list");
        });
  }

  /** Text with holes, each of which must have a value. */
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
        frame -> {
          String[] texts = new String[holes.size()];
          for (int i = 0; i < texts.length; i++) {
            Object value = holes.get(i).value(frame);
            String text = Values.text(value);
            if (text == null) {
              return frame.unknown(holes.get(i), value, "text");
            }
            texts[i] = text;
          }
          return template.fill(i -> texts[i]);
        });
  }

  /** The host of an absolute URL: in lower case, and without the final dot that DNS ignores. */
  public static Operand host(Operand url) {
    Comparisons.requireScalar(url);
    return new Computed(
        "host(" + url + ")",
        Shape.SCALAR,
        frame -> {
          Object value = url.value(frame);
          String host = hostOf(Values.text(value));
          return host != null ? host : frame.unknown(url, value, "an absolute URL");
        });
  }

  private static @Nullable String hostOf(@Nullable String url) {
    try {
      URI uri = url == null ? null : new URI(url);
      if (uri == null || !uri.isAbsolute() || uri.getHost() == null) {
        return null;
      }
      String host = uri.getHost().toLowerCase(Locale.ROOT);
      return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    } catch (URISyntaxException e) {
      return null;
    }
  }

  /** Whether a path is the folder or inside it. The file system is not asked, so links are not. */
  public static Condition isUnder(Operand path, Operand folder) {
    Comparisons.requireScalar(path);
    Comparisons.requireScalar(folder);
    return frame -> {
      List<String> inner = resolve(path, frame);
      List<String> outer = resolve(folder, frame);
      if (inner == null || outer == null) {
        return Truth.UNDECIDED;
      }
      return Truth.of(inner.size() >= outer.size() && inner.subList(0, outer.size()).equals(outer));
    };
  }

  /** Windows would take a backslash for a separator, and C would end the path at a NUL. */
  private static @Nullable List<String> resolve(Operand operand, Frame frame) {
    Object value = operand.value(frame);
    String path = Values.text(value);
    if (path == null
        || !path.startsWith("/")
        || path.indexOf('\\') >= 0
        || path.indexOf('\0') >= 0) {
      frame.undecided(operand, value, "an absolute path");
      return null;
    }
    List<String> names = new ArrayList<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..") && !names.isEmpty()) {
        names.remove(names.size() - 1);
      } else if (!name.isEmpty() && !name.equals(".") && !name.equals("..")) {
        names.add(name);
      }
    }
    return names;
  }
}
