package dev.bylaw.internal.query;

import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Times;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Solves one test for the one field whose value is still open. It finds the values at which the
 * test may turn, and leaves it to the engine to say what the test comes to there.
 *
 * @param path the nodes from the field's own up to the test
 * @param given the values of the test's other parts of the resource
 * @param item whether the field is an item that stands for its collection
 * @param holds whether the test comes to what is sought, for a value of the field
 */
record Solver(
    Hypothesis hypothesis,
    List<Expr> path,
    Map<Expr, @Nullable Object> given,
    boolean seeksTrue,
    boolean item,
    Predicate<Object> holds) {
  /** Of more values than this, one that is found stands for all of its class. */
  private static final int FEW = 32;

  Filter solve(Field field) {
    Use use = Use.of(path);
    List<Target> targets = new Target.Finder(hypothesis, use, given, seeksTrue).find();
    Column column = Column.of(field, typeOf(targets, use.orders()), hypothesis);
    if (column.isText() && (use.orders() || use.isShifted())) {
      throw new IllegalArgumentException(
          field + " is text, which a store does not order or add as a number or a time");
    }
    if (use.orders()) {
      return column.between(
          targets.stream().flatMap(it -> column.around(it.node(), it.value()).stream()).toList(),
          holds);
    }
    Relation relation = use.search();
    return relation != null && use.isFirstOperand() && !item
        ? search(column, relation, targets)
        : among(column, targets);
  }

  /** What a field without a type is taken for. */
  private static Class<?> typeOf(List<Target> targets, boolean ordered) {
    boolean number =
        targets.stream()
            .map(Target::value)
            .anyMatch(it -> it instanceof Number || (ordered && Values.number(it) != null));
    if (number) {
      return BigDecimal.class;
    }
    return ordered ? Instant.class : String.class;
  }

  private Filter among(Column column, List<Target> targets) {
    Set<Object> special = new LinkedHashSet<>(column.isText() ? List.of("") : List.of());
    for (Target target : targets) {
      requireExact(column, target.value());
      special.addAll(column.near(target.node(), target.value()));
    }
    if (!areAlike(targets)) {
      return column.where(special, holds);
    }
    // Trying each value of a long list on that list would take quadratic time.
    Set<String> listed =
        targets.stream()
            .map(it -> String.valueOf(Values.text(it.value())))
            .filter(it -> !it.isEmpty())
            .collect(Collectors.toSet());
    Predicate<Object> isListed = value -> listed.contains(value.toString());
    boolean ofListed = special.stream().filter(isListed).limit(1).anyMatch(holds);
    return column.where(special, value -> isListed.test(value) ? ofListed : holds.test(value));
  }

  /** Whether these are the many items of a list, of which the test cannot tell one from another. */
  private boolean areAlike(List<Target> targets) {
    return targets.size() > FEW
        && path.stream().noneMatch(node -> node.is(Value.ENTRY))
        && targets.stream().map(it -> it.value().getClass()).distinct().count() == 1
        && targets.stream()
            .map(Target::node)
            .distinct()
            .noneMatch(it ->
                Names.mayBeRespelt(it)
                    || (!(it instanceof Expr.Literal)
                        && hypothesis.value(it, given) instanceof String));
  }

  /** Text may spell a number, a flag, an id or a time in more ways than a list could hold. */
  private void requireExact(Column column, Object other) {
    boolean plain =
        other instanceof Enum<?> || (other instanceof String text && !Times.looksLikeOne(text));
    boolean oneSpelling =
        other instanceof String
            || other instanceof Long
            || other instanceof Integer
            || other instanceof UUID
            || other instanceof Boolean;
    if (column.isText() && Values.text(other) != null && !plain && !(oneSpelling && seeksTrue)) {
      throw new IllegalArgumentException(
          column.field()
              + " is text, and is compared with a number, a flag, a UUID or a time, which text can spell in many ways");
    }
    if (column.type() == BigDecimal.class
        && other instanceof String text
        && text.contains(".")
        && Values.number(text) != null) {
      throw new IllegalArgumentException(
          column.field()
              + " is a decimal, and whether text equals it turns on its scale; compare with >= and <=");
    }
  }

  private Filter search(Column column, Relation relation, List<Target> targets) {
    if (!column.isText()) {
      throw new IllegalArgumentException(
          column.field() + " is no text, so a query cannot search in it");
    }
    String sought = targets.isEmpty() ? null : Values.text(targets.getFirst().value());
    if (sought == null || sought.isEmpty()) {
      return column.where(Set.of(""), holds);
    }
    Filter.Search.Place place =
        switch (relation) {
          case STARTS_WITH -> Filter.Search.Place.START;
          case ENDS_WITH -> Filter.Search.Place.END;
          default -> Filter.Search.Place.ANYWHERE;
        };
    Filter found =
        holds.test(sought) ? new Filter.Search(column.field(), place, sought, false) : Filter.NONE;
    Filter missed =
        holds.test(sought.contains("\u0001") ? "\u0002" : "\u0001")
            ? new Filter.Search(column.field(), place, sought, true)
            : Filter.NONE;
    for (Target other : targets.subList(1, targets.size())) {
      // To find another spelling of a parameter may leave the test undecided.
      String spelling = Values.text(other.value());
      if (spelling != null && !spelling.isEmpty() && !holds.test(spelling)) {
        missed = Filters.and(missed, new Filter.Search(column.field(), place, spelling, true));
      }
    }
    Filter empty = Filters.in(column.field(), Set.of(""), false);
    return holds.test("")
        ? Filters.or(found, missed, missed.equals(Filter.NONE) ? empty : Filter.NONE)
        : Filters.or(found, Filters.and(missed, Filters.in(column.field(), Set.of(""), true)));
  }
}
