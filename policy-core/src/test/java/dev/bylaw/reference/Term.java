package dev.bylaw.reference;

import dev.bylaw.reference.Facts.NoValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value in a condition. */
sealed interface Term {
  Object value(Facts facts);

  String expression();

  /** The names whose text it passes on. */
  default List<String> names() {
    if (this instanceof Ternary choice) {
      return Stream.of(choice.ifTrue, choice.ifFalse).flatMap(it -> it.names().stream()).toList();
    }
    if (this instanceof LowerCase lower) {
      return lower.name.names();
    }
    return this instanceof Name name ? List.of(name.name) : List.of();
  }

  /** Reads a value as a number; null if it is none. */
  static @Nullable BigDecimal number(Object value) {
    String text = value.toString();
    return text.matches("-?\\d+(\\.\\d+)?") ? new BigDecimal(text) : null;
  }

  /** A text, a number, a boolean, or {@code ABSENT} for {@code null}. */
  record Literal(Object value) implements Term {
    @Override
    public Object value(Facts facts) {
      return value;
    }

    @Override
    public String expression() {
      if (value instanceof String text) {
        return "'" + text.replace("'", "''") + "'";
      }
      return value == NoValue.ABSENT ? "null" : value.toString();
    }
  }

  record Name(String name) implements Term {
    @Override
    public Object value(Facts facts) {
      return facts.value(name);
    }

    @Override
    public String expression() {
      return name.replaceAll("\\.(\\w+-\\w+)$", "['$1']");
    }
  }

  record Elvis(Name name, Literal fallback) implements Term {
    @Override
    public Object value(Facts facts) {
      Object value = name.value(facts);
      boolean none = value == NoValue.ABSENT || value == NoValue.MISSING || value.equals("");
      return none ? fallback.value() : value;
    }

    @Override
    public String expression() {
      return "(" + name.expression() + " ?: " + fallback.expression() + ")";
    }
  }

  record Ternary(Condition test, Term ifTrue, Term ifFalse) implements Term {
    @Override
    public Object value(Facts facts) {
      Truth truth = test.test(facts);
      return truth == Truth.UNDECIDED
          ? NoValue.UNDECIDED
          : (truth == Truth.TRUE ? ifTrue : ifFalse).value(facts);
    }

    @Override
    public String expression() {
      return "(%s ? %s : %s)"
          .formatted(test.expression(), ifTrue.expression(), ifFalse.expression());
    }
  }

  record Arithmetic(Term left, char operator, int right) implements Term {
    @Override
    public Object value(Facts facts) {
      BigDecimal first = number(left.value(facts));
      BigDecimal second = BigDecimal.valueOf(right);
      if (first == null || (operator == '/' && right == 0)) {
        return NoValue.UNDECIDED;
      }
      return switch (operator) {
        case '+' -> first.add(second);
        case '-' -> first.subtract(second);
        case '*' -> first.multiply(second);
        default -> first.divide(second);
      };
    }

    @Override
    public String expression() {
      return "(" + left.expression() + " " + operator + " " + right + ")";
    }
  }

  /** {@code owner?.key}. */
  record SafeField(Name owner, String key) implements Term {
    @Override
    public Object value(Facts facts) {
      Object value = owner.value(facts);
      if (value instanceof NoValue) {
        return value == NoValue.UNDECIDED ? value : NoValue.NULL;
      }
      return Facts.fieldOf(owner.name, value, key);
    }

    @Override
    public String expression() {
      return owner.expression() + "?." + key;
    }
  }

  /** {@code map[key]}. */
  record Entry(Name map, Name key) implements Term {
    @Override
    public Object value(Facts facts) {
      Object owner = map.value(facts);
      if (!(key.value(facts) instanceof String wanted) || wanted.isEmpty()) {
        return NoValue.UNDECIDED;
      }
      if (!(owner instanceof Map<?, ?> entries)) {
        return owner == NoValue.ABSENT && Facts.isClaim(map.name)
            ? NoValue.NULL
            : NoValue.UNDECIDED;
      }
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        String text = entry.getKey().toString();
        if (key.name.equals("request.method")
            ? text.equalsIgnoreCase(wanted)
            : text.equals(wanted)) {
          return entry.getValue();
        }
      }
      boolean respelt = facts.otherReadings(key.name, true).stream().anyMatch(entries::containsKey);
      return respelt ? NoValue.UNDECIDED : NoValue.NULL;
    }

    @Override
    public String expression() {
      return map.expression() + "[" + key.expression() + "]";
    }
  }

  record Size(Name name) implements Term {
    @Override
    public Object value(Facts facts) {
      Object value = name.value(facts);
      if (value instanceof String text) {
        return text.length();
      }
      return value == NoValue.ABSENT ? 0 : NoValue.UNDECIDED;
    }

    @Override
    public String expression() {
      return name.expression() + ".size()";
    }
  }

  record LowerCase(Name name) implements Term {
    @Override
    public Object value(Facts facts) {
      Object value = name.value(facts);
      return value instanceof String text ? text.toLowerCase(Locale.ROOT) : value;
    }

    @Override
    public String expression() {
      return name.expression() + ".toLowerCase()";
    }
  }
}
