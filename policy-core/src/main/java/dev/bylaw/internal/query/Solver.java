package dev.bylaw.internal.query;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.condition.Times;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Arithmetic;
import dev.bylaw.internal.expr.Operator.Content;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.object.ObjectReader;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
  private static final int LONGEST_SEARCHED = 100;

  /** Of more values than this, one that is found stands for all of its class. */
  private static final int FEW = 32;

  /** A value that the field is compared with, and the node that yields it. */
  private record Target(Expr node, Object value) {}

  Filter solve(Field field) {
    int at = 1;
    while (at < path.size() && (passesOn(path.get(at)) || isShift(path.get(at)))) {
      at++;
    }
    Expr.Apply user = at < path.size() ? (Expr.Apply) path.get(at) : null;
    boolean first = user != null && user.operands().get(0).equals(path.get(at - 1));
    List<Target> targets = user == null ? List.of() : targetsOf(user, at, first);
    Column column = Column.of(field, typeOf(targets, user), hypothesis);
    Operator operator = user == null ? Content.IS_EMPTY : user.operator();
    if (column.isText()
        && (operator instanceof Operator.Order
            || path.subList(0, at).stream().anyMatch(Solver::isShift))) {
      throw new IllegalArgumentException(
          field + " is text, which a store does not order or add as a number or a time");
    }
    if (operator instanceof Operator.Order) {
      return column.between(
          targets.stream().flatMap(it -> column.around(it.node, it.value).stream()).toList(),
          holds);
    }
    boolean searches =
        operator instanceof Operator.Comparison it
            && it.relation() != Relation.EQUALS
            && it.relation() != Relation.IN;
    if (searches && first && !item) {
      return search(column, ((Operator.Comparison) operator).relation(), targets);
    }
    return among(column, targets);
  }

  private static boolean passesOn(Expr node) {
    return node.is(Value.ELVIS)
        || node.is(Value.UNLESS_NULL)
        || node.is(Value.CHOICE)
        || node.is(Value.LIST);
  }

  private static boolean isShift(Expr node) {
    return node.is(Arithmetic.ADD) || node.is(Arithmetic.SUBTRACT);
  }

  /** Throws for a node whose result may turn anywhere. */
  static void requireSolvable(List<Expr> path) {
    for (Expr node : path.subList(1, path.size())) {
      Operator operator = ((Expr.Apply) node).operator();
      if (passesOn(node) || isShift(node)) {
        continue;
      }
      boolean folds =
          node.operands().stream().anyMatch(it -> it.shape().ignoresCase())
              || (operator instanceof Operator.Comparison it && it.ignoreCase());
      if (folds || node.is(Value.LOWER_CASE)) {
        throw new IllegalArgumentException(
            path.get(0)
                + " is compared in any letter case, which stores do each in their own way; store it in lower case");
      }
      if (operator instanceof Operator.Comparison
          || operator instanceof Operator.Order
          || operator instanceof Content
          || operator instanceof Operator.Caller
          || operator instanceof Operator.Connective
          || node.is(Value.ENTRY)) {
        return;
      }
      String what =
          operator instanceof Operator.Matches
              ? "a regex"
              : operator instanceof Arithmetic
                  ? "*, / or %"
                  : operator instanceof Operator.Test
                      ? "a path's or an address's test"
                      : node.toString();
      throw new IllegalArgumentException("a query cannot apply " + what + " to " + path.get(0));
    }
  }

  private List<Target> targetsOf(Expr.Apply user, int at, boolean first) {
    List<Target> targets = new ArrayList<>();
    if (user.operator() instanceof Operator.Caller) {
      PolicyPrincipal caller = hypothesis.state().principal();
      Stream.concat(caller.roles().stream(), caller.authorities().stream())
          .forEach(name -> targets.add(new Target(user, name)));
      return targets;
    }
    boolean in = user.operator() instanceof Operator.Comparison it && it.relation() == Relation.IN;
    for (Expr operand :
        user.operator() instanceof Operator.Connective
            ? List.<Expr>of()
            : in && !first ? user.operands().subList(0, 1) : user.operands()) {
      if (!operand.equals(path.get(at - 1))) {
        Expr node = unshifted(operand, at);
        Object value =
            node instanceof Expr.Literal literal ? literal.value() : hypothesis.value(node, given);
        if (value != null && !(value instanceof Unknown)) {
          addTargets(user, first, new Target(node, value), targets);
        }
      }
    }
    return targets;
  }

  /** What the field itself is where the calculation around it comes to the other value. */
  private Expr unshifted(Expr other, int at) {
    Expr value = other;
    for (int i = at - 1; i > 0; i--) {
      Expr node = path.get(i);
      if (isShift(node)) {
        boolean left = node.operands().get(0).equals(path.get(i - 1));
        Expr shift = node.operands().get(left ? 1 : 0);
        boolean minus = node.is(Arithmetic.SUBTRACT);
        value =
            new Expr.Apply(
                minus && left ? Arithmetic.ADD : Arithmetic.SUBTRACT,
                minus && !left ? List.of(shift, value) : List.of(value, shift),
                node.position());
      }
    }
    return value;
  }

  private void addTargets(Expr.Apply user, boolean first, Target whole, List<Target> targets) {
    Relation relation = user.operator() instanceof Operator.Comparison it ? it.relation() : null;
    boolean searched =
        !first && relation != null && relation != Relation.EQUALS && relation != Relation.IN;
    Consumer<@Nullable Object> add =
        value ->
            Optional.ofNullable(ObjectReader.plain(value))
                .ifPresent(it -> targets.add(new Target(whole.node, it)));
    String text = Values.text(whole.value);
    if (whole.value instanceof Map<?, ?> map) {
      map.keySet().forEach(add);
    } else if (text == null || user.operator() instanceof Content) {
      hypothesis.readings(whole.node, whole.value).forEach(items -> items.forEach(add));
    } else if (searched) {
      partsOf(text, relation).forEach(add);
    } else {
      add.accept(whole.value);
    }
    for (Expr source : whole.node.is(Value.LIST) ? whole.node.operands() : List.of(whole.node)) {
      for (Expr.Name name : source.sources().toList()) {
        if (Names.mayBeRespelt(name) && hypothesis.value(name, given) instanceof String sent) {
          List<String> spellings = hypothesis.spellings(name, sent);
          if (!spellings.isEmpty() && (searched || !source.equals(name))) {
            throw new IllegalArgumentException(name + " is spelt unusually");
          }
          spellings.forEach(add);
        }
      }
    }
  }

  /** What the field may be where it is sought in a known text. */
  private List<String> partsOf(String text, @Nullable Relation relation) {
    boolean anywhere = relation != Relation.STARTS_WITH && relation != Relation.ENDS_WITH;
    if (relation == Relation.CONTAINS_ITEM && seeksTrue) {
      return Stream.concat(Stream.of(text), Stream.of(text.split("[, \\t]+", -1)).map(String::trim))
          .toList();
    }
    if (text.length() > (anywhere ? LONGEST_SEARCHED : 10 * LONGEST_SEARCHED)) {
      throw new IllegalArgumentException(
          path.get(0) + " is sought within a text that is too long to list its parts");
    }
    List<String> parts = new ArrayList<>();
    for (int from = 0; from <= (relation == Relation.STARTS_WITH ? 0 : text.length()); from++) {
      for (int to = relation == Relation.ENDS_WITH ? text.length() : from;
          to <= text.length();
          to++) {
        parts.add(text.substring(from, to));
      }
    }
    return List.copyOf(parts);
  }

  private Class<?> typeOf(List<Target> targets, Expr.@Nullable Apply user) {
    boolean ordered = user != null && user.operator() instanceof Operator.Order;
    for (Target target : targets) {
      if (target.value instanceof Number || (ordered && Values.number(target.value) != null)) {
        return BigDecimal.class;
      }
    }
    return ordered ? Instant.class : String.class;
  }

  private Filter among(Column column, List<Target> targets) {
    Set<Object> special = new LinkedHashSet<>(column.isText() ? List.of("") : List.of());
    for (Target target : targets) {
      requireExact(column, target.value);
      special.addAll(column.near(target.node, target.value));
    }
    boolean alike =
        targets.size() > FEW
            && targets.stream().map(it -> it.value.getClass()).distinct().count() == 1
            && targets.stream().noneMatch(it -> Names.mayBeRespelt(it.node));
    Set<String> spelt =
        alike
            ? targets.stream()
                .map(it -> String.valueOf(Values.text(it.value)))
                .collect(Collectors.toSet())
            : Set.of();
    // Trying each value of a long list on that list would take quadratic time.
    boolean listed = path.stream().noneMatch(node -> node.is(Value.ENTRY));
    Map<Boolean, Boolean> known = new HashMap<>();
    boolean ofText =
        alike
            && targets.stream()
                .map(Target::node)
                .distinct()
                .anyMatch(it ->
                    !(it instanceof Expr.Literal) && hypothesis.value(it, given) instanceof String);
    return column.where(
        special,
        value ->
            (listed && !ofText && !value.equals("") && spelt.contains(value.toString()))
                ? known.computeIfAbsent(true, key -> holds.test(value))
                : holds.test(value));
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
    String sought = targets.isEmpty() ? null : Values.text(targets.get(0).value);
    if (sought == null || sought.isEmpty()) {
      return column.where(Set.of(""), holds);
    }
    Filter.Search.Place place =
        relation == Relation.STARTS_WITH
            ? Filter.Search.Place.START
            : relation == Relation.ENDS_WITH
                ? Filter.Search.Place.END
                : Filter.Search.Place.ANYWHERE;
    Filter found =
        holds.test(sought) ? new Filter.Search(column.field(), place, sought, false) : Filter.NONE;
    Filter missed =
        holds.test(sought.contains("\u0001") ? "\u0002" : "\u0001")
            ? new Filter.Search(column.field(), place, sought, true)
            : Filter.NONE;
    for (Target other : targets.subList(1, targets.size())) {
      // To find another spelling of a parameter may leave the test undecided.
      String spelling = Values.text(other.value);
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
