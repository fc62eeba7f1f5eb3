package dev.bylaw.internal.query;

import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Content;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Translates a test that has no connective or loop of its own. Its flags and enums are tried value
 * by value, which leaves at most one field to {@linkplain Solver solve} for, or two to compare.
 */
final class Atom {
  /** Stands for an object or a collection whose content the test does not read. */
  private static final Object PRESENT = Map.of();

  private static final Operator EQUALS = new Operator.Comparison(Relation.EQUALS, false);
  private static final Set<String> SIZES = Set.of("0", "1");

  private final Translator translator;
  private final Hypothesis hypothesis;
  private final Reading reading;
  private final Expr test;
  private final boolean sought;
  private final Map<Expr, @Nullable Object> given = new HashMap<>();
  private final Map<Expr, Field> open = new LinkedHashMap<>();

  /** The collections for which one of their items stands, as a list of one. */
  private final Set<Expr> unrolled = new HashSet<>();

  Atom(Translator translator, Hypothesis hypothesis, Reading reading, Expr test, boolean sought) {
    this.translator = translator;
    this.hypothesis = hypothesis;
    this.reading = reading;
    this.test = test;
    this.sought = sought;
  }

  Filter translate() {
    for (Expr node : test.nodes()) {
      boolean special =
          node.isExtension()
              || node.isLimiter()
              || (node instanceof Expr.Apply it
                  && (it.operator() instanceof Operator.Quantifier
                      || it.operator() instanceof Operator.Permitted));
      if (special && reading.isOpen(node)) {
        throw new IllegalArgumentException(
            node.isExtension()
                ? "a query cannot call an extension on the resource"
                : node.isLimiter()
                    ? "a query cannot count by a part of the resource"
                    : "a query takes a loop or permitted() as a condition, and not as a value");
      }
    }
    return read(reading.partsOf(test));
  }

  private Filter read(List<Expr> parts) {
    if (parts.isEmpty()) {
      return conclude();
    }
    List<Expr> rest = parts.subList(1, parts.size());
    return reading.part(parts.get(0), value -> take(parts.get(0), value, () -> read(rest)));
  }

  private Filter take(Expr part, @Nullable Object value, Supplier<Filter> rest) {
    if (!(value instanceof Field field)) {
      return giving(part, value, rest);
    }
    List<Expr> path = pathTo(part, test);
    Expr user =
        path.stream()
            .skip(1)
            .filter(it -> !it.is(Value.ELVIS) && !it.is(Value.UNLESS_NULL))
            .findFirst()
            .orElse(null);
    boolean againstNull =
        user != null
            && user.is(EQUALS)
            && user.operands().get(1).equals(new Expr.Literal(null, Expr.NOWHERE))
            && path.stream().noneMatch(it -> it.is(Value.ELVIS));
    if (path.isEmpty()
        || againstNull
        || (field.layout() instanceof Layout.Fields
            && (user == null || !user.is(Content.IS_EMPTY)))) {
      return giving(part, PRESENT, rest);
    }
    Layout layout = unrolled.contains(part) ? field.layout() : layoutFor(field, part, user);
    if (!(layout instanceof Layout.Value single)) {
      return ofCollection(part, field, layout, user, rest);
    }
    List<Object> values = Column.valuesOf(single.type());
    if (values == null) {
      // Refuses what cannot be solved also where the other parts leave nothing to solve.
      Use.of(path);
      open.put(part, field);
      try {
        return rest.get();
      } finally {
        open.remove(part);
      }
    }
    Map<Filter, Set<Object>> byResult = new LinkedHashMap<>();
    values.forEach(one ->
        byResult.computeIfAbsent(giving(part, one, rest), key -> new LinkedHashSet<>()).add(one));
    List<Filter> cases = new ArrayList<>();
    byResult.forEach((result, some) ->
        cases.add(
            byResult.size() == 1 ? result : Filters.and(Filters.in(field, some, false), result)));
    return Filters.join(false, cases);
  }

  /** A field without a type is taken for what the test makes of it. */
  private Layout layoutFor(Field field, Expr part, @Nullable Expr user) {
    if (!(field.layout() instanceof Layout.Value value) || value.type() != Object.class) {
      return field.layout();
    }
    if (user == null
        || user.operands().stream()
            .anyMatch(it -> it.equals(Expr.Literal.TRUE) || it.equals(Expr.Literal.FALSE))) {
      return new Layout.Value(Boolean.class, true);
    }
    boolean content =
        user instanceof Expr.Apply it
            && it.operator() instanceof Content kind
            && kind != Content.CONTAINS_KEY;
    return content
            || user.is(Value.SIZE)
            || (isContains(user) && !pathTo(part, user.operands().get(0)).isEmpty())
        ? new Layout.Items(value)
        : value;
  }

  private static boolean isContains(Expr node) {
    return node instanceof Expr.Apply it
        && it.operator() instanceof Operator.Comparison comparison
        && comparison.relation() == Relation.CONTAINS;
  }

  private Filter giving(Expr part, @Nullable Object value, Supplier<Filter> rest) {
    given.put(part, unrolled.contains(part) ? Collections.singletonList(value) : value);
    try {
      return rest.get();
    } finally {
      given.remove(part);
    }
  }

  /** The nodes from a part up to the top; none if it only guards a {@code ?.}. */
  private List<Expr> pathTo(Expr part, Expr top) {
    if (top.equals(part)) {
      return new ArrayList<>(List.of(part));
    }
    List<Expr> found = new ArrayList<>();
    List<Expr> operands = reading.isPart(top) ? List.of() : top.operands();
    for (Expr operand : operands.subList(top.is(Value.UNLESS_NULL) ? 1 : 0, operands.size())) {
      List<Expr> path = pathTo(part, operand);
      if (!path.isEmpty() && !found.isEmpty()) {
        throw new IllegalArgumentException(
            "a query cannot read " + part + " twice in one comparison");
      }
      found = path.isEmpty() ? found : path;
    }
    if (!found.isEmpty()) {
      found.add(top);
    }
    return found;
  }

  private Filter ofCollection(
      Expr part, Field field, Layout layout, @Nullable Expr user, Supplier<Filter> rest) {
    Field item = translator.newItem(layout instanceof Layout.Items items ? items.item() : layout);
    if (user != null
        && !(layout instanceof Layout.Fields)
        && (user.is(Content.IS_EMPTY) || user.is(Value.SIZE))) {
      Filter none = giving(part, List.of(), rest);
      Filter some = giving(part, List.of(1), rest);
      boolean plain =
          user.is(Content.IS_EMPTY)
              || (test.operands().contains(user)
                  && test.operands().stream()
                      .allMatch(it ->
                          it.equals(user)
                              || (it instanceof Expr.Literal number
                                  && SIZES.contains(String.valueOf(number.value())))));
      if (!plain || !some.equals(giving(part, List.of(1, 2), rest))) {
        throw new IllegalArgumentException(
            "a query can tell whether " + part + " is empty, and no other size");
      }
      Filter any = Filters.some(field, item, Filter.ALL);
      return Filters.or(Filters.and(any, some), Filters.and(Filters.not(any), none));
    }
    boolean held = user != null && !pathTo(part, user.operands().get(0)).isEmpty();
    boolean overlaps =
        user != null && (user.is(Content.CONTAINS_ANY) || (user.is(Content.CONTAINS_ALL) && !held));
    if (!(layout instanceof Layout.Items)
        || user == null
        || !(overlaps || (isContains(user) && held))
        || !user.equals(test)
        || !unrolled.isEmpty()) {
      throw new IllegalArgumentException(
          "a query cannot compare " + part + " as a whole; test its items with any or all");
    }
    Filter ofNone = giving(part, List.of(), rest);
    unrolled.add(part);
    Filter ofItem;
    try {
      ofItem = take(part, item, rest);
    } finally {
      unrolled.remove(part);
    }
    // What holds of some item holds of the list, unless the test is of all its items.
    boolean every = sought == user.is(Content.CONTAINS_ALL);
    Filter stored =
        every
            ? Filters.and(ofNone, Filters.every(field, item, ofItem))
            : Filters.or(ofNone, Filters.some(field, item, ofItem));
    return Filters.withNulls(
        field, every, stored, () -> giving(part, Collections.singletonList(null), rest));
  }

  private Filter conclude() {
    List<Expr> parts = List.copyOf(open.keySet());
    if (parts.isEmpty()) {
      return translator.unsettled(Filters.of(holds(Map.of())));
    }
    Expr part = parts.get(0);
    Field field = Objects.requireNonNull(open.get(part));
    if (parts.size() == 1) {
      Solver solver =
          new Solver(
              hypothesis,
              pathTo(part, test),
              given,
              sought,
              unrolled.contains(part),
              value -> holds(Map.of(part, value)));
      return translator.unsettled(solver.solve(field));
    }
    boolean direct =
        parts.size() == 2
            && parts.stream()
                .allMatch(it ->
                    pathTo(it, test).stream()
                        .skip(1)
                        .allMatch(node -> node.equals(test) || node.is(Value.UNLESS_NULL)));
    boolean ordered = test instanceof Expr.Apply it && it.operator() instanceof Operator.Order;
    Filter filter =
        direct && (ordered || test.is(EQUALS) || !unrolled.isEmpty())
            ? Pair.solve(
                field,
                Objects.requireNonNull(open.get(parts.get(1))),
                ordered,
                hypothesis,
                (one, two) -> holds(Map.of(part, one, parts.get(1), two)))
            : null;
    if (filter == null) {
      throw new IllegalArgumentException(
          "a query can compare two fields of one type with ==, or order two numbers or times, and no more with "
              + part
              + " and "
              + parts.get(1));
    }
    return filter;
  }

  private boolean holds(Map<Expr, Object> more) {
    Map<Expr, @Nullable Object> all = new HashMap<>(given);
    more.forEach((part, value) -> all.put(part, unrolled.contains(part) ? List.of(value) : value));
    return hypothesis.test(test, all) == Truth.of(sought);
  }
}
