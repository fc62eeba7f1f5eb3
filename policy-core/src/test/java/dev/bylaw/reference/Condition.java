package dev.bylaw.reference;

import static java.util.stream.Collectors.joining;

import dev.bylaw.reference.Facts.NoValue;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A condition: what it means, and its two spellings. {@link Comparison} has the other leaves. */
interface Condition {
  Truth test(Facts facts);

  /** Spells it as an expression. Limiters and time windows have no such spelling. */
  default String expression() {
    throw new UnsupportedOperationException(toString());
  }

  /** Spells it as an object whose one key names its type. */
  default Tree structured() {
    return Tree.of("spel", Tree.of("expression", expression()));
  }

  /** The spelling that goes into the policy. */
  default Object written() {
    return structured();
  }

  default boolean holdsLimiter() {
    return false;
  }

  static Truth testIfAny(@Nullable Condition condition, Facts facts) {
    return condition == null ? Truth.TRUE : condition.test(facts);
  }

  static @Nullable Object writtenIfAny(@Nullable Condition condition) {
    return condition == null ? null : condition.written();
  }

  /** Writes a condition, with the first part of an outer junction as a new definition. */
  static @Nullable Object defining(@Nullable Condition condition, Map<String, Object> definitions) {
    if (!(condition instanceof Junction junction) || junction.parts.get(0).holdsLimiter()) {
      return writtenIfAny(condition);
    }
    String name = "part" + definitions.size();
    List<Condition> parts = new ArrayList<>(junction.parts);
    definitions.put(name, parts.get(0).written());
    parts.set(0, new Expression(new Simple(name, parts.get(0)::test)));
    return new Junction(junction.operator, parts).written();
  }

  /** The same condition, written as an expression. */
  record Expression(Condition condition) implements Condition {
    @Override
    public Truth test(Facts facts) {
      return condition.test(facts);
    }

    @Override
    public String expression() {
      return condition.expression();
    }

    @Override
    public Object written() {
      return expression();
    }
  }

  /** A condition without parts, whose meaning is a line of Java. */
  record Simple(String expression, Tree structured, Function<Facts, Truth> meaning)
      implements Condition {
    Simple(String expression, Function<Facts, Truth> meaning) {
      this(expression, Tree.of("spel", Tree.of("expression", expression)), meaning);
    }

    @Override
    public Truth test(Facts facts) {
      return meaning.apply(facts);
    }
  }

  record Not(Condition condition) implements Condition {
    @Override
    public Truth test(Facts facts) {
      return condition.test(facts).not();
    }

    @Override
    public String expression() {
      return "not (" + condition.expression() + ")";
    }

    @Override
    public Tree structured() {
      Map.Entry<String, Object> type =
          condition.structured().entries().entrySet().iterator().next();
      if (type.getValue() instanceof Tree settings) {
        boolean negated = Boolean.TRUE.equals(settings.entries().get("negate"));
        return Tree.of(type.getKey(), settings.and("negate", !negated));
      }
      return Tree.of(type.getKey(), type.getValue().equals(false));
    }
  }

  /** An {@code and} or an {@code or}, evaluated from the left until one part settles it. */
  record Junction(String operator, List<Condition> parts) implements Condition {
    @Override
    public Truth test(Facts facts) {
      Truth settling = Truth.of(operator.equals("or"));
      Truth result = settling.not();
      for (Condition part : parts) {
        Truth truth = part.test(facts);
        if (truth == settling || truth == Truth.EXHAUSTED) {
          return truth;
        }
        if (truth == Truth.UNDECIDED) {
          result = truth;
        }
      }
      return result;
    }

    @Override
    public String expression() {
      return parts.stream()
          .map(Condition::expression)
          .collect(joining(" " + operator + " ", "(", ")"));
    }

    @Override
    public Tree structured() {
      return Tree.of("bool", Tree.of(operator, parts.stream().map(Condition::written).toList()));
    }

    @Override
    public boolean holdsLimiter() {
      return parts.stream().anyMatch(Condition::holdsLimiter);
    }
  }

  /** A window between two whole hours, on the given days or else on all. */
  record Time(List<DayOfWeek> days, int from, int to, ZoneId zone) implements Condition {
    @Override
    public Truth test(Facts facts) {
      ZonedDateTime now = facts.now().atZone(zone);
      int hour = now.getHour();
      boolean within = from < to ? hour >= from && hour < to : hour >= from || hour < to;
      return Truth.of(within && (days.isEmpty() || days.contains(now.getDayOfWeek())));
    }

    @Override
    public Tree structured() {
      return Tree.of(
          "time",
          Tree.of("daysOfWeek", days.stream().map(DayOfWeek::name).toList())
              .and("from", "%02d:00".formatted(from))
              .and("to", "%02d:00".formatted(to))
              .and("zone", zone.getId()));
    }
  }

  record Limiter(int permits, Duration period, int burst, @Nullable String part)
      implements Condition {
    @Override
    public Truth test(Facts facts) {
      Object key = part == null ? "" : facts.value(part);
      if (key == NoValue.UNDECIDED || key == NoValue.MISSING) {
        return Truth.EXHAUSTED;
      }
      List<String> readings = part == null ? List.of() : facts.otherReadings(part, true);
      String text =
          key == NoValue.ABSENT ? "" : readings.isEmpty() ? key.toString() : readings.get(0);
      return facts.buckets().take(this, text, facts.now()) ? Truth.TRUE : Truth.EXHAUSTED;
    }

    @Override
    public Tree structured() {
      return Tree.of(
          part == null ? "rateLimiter" : "groupedRateLimiter",
          Tree.of("permits", permits)
              .and("per", period.toHours() + "h")
              .and("burst", burst == permits ? null : burst)
              .and("part", part));
    }

    @Override
    public boolean holdsLimiter() {
      return true;
    }
  }
}
