package dev.bylaw.internal.query;

import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the parts of a condition that read the resource to their fields. Each may also be null,
 * or lie behind a null or a missing entry, so the rest of the translation is run once for each
 * case.
 */
final class Reading {
  /**
   * Goes on with a {@link Field} that is not null, or else with the value that a decision reads.
   */
  @FunctionalInterface
  interface Then {
    Filter with(@Nullable Object value);
  }

  private final Translator translator;
  private final Hypothesis hypothesis;
  private final Field resource;

  /** The loop variables that stand for fields, innermost last. */
  private final Map<String, Field> items = new HashMap<>();

  /** The fields that are not null in the case at hand. */
  private final Set<Field> present = new HashSet<>();

  Reading(Translator translator, Hypothesis hypothesis, Field resource) {
    this.translator = translator;
    this.hypothesis = hypothesis;
    this.resource = resource;
  }

  boolean isOpen(Expr node) {
    return node.nodes().stream().anyMatch(this::isRoot);
  }

  private boolean isRoot(Expr node) {
    return node.reads(Expr.Name.RESOURCE)
        || (node instanceof Expr.Apply it
            && it.operator() instanceof Operator.Item item
            && items.containsKey(item.variable()));
  }

  boolean isPart(Expr node) {
    boolean follows =
        node.is(Value.ENTRY)
            || (node instanceof Expr.Apply it && it.operator() instanceof Operator.Field);
    return isRoot(node) || (follows && isOpen(node.operands().get(0)));
  }

  /** The largest parts of a node that stand for a field, in the order written. */
  List<Expr> partsOf(Expr node) {
    if (isPart(node)) {
      return List.of(node);
    }
    return node.operands().stream()
        .flatMap(operand -> partsOf(operand).stream())
        .distinct()
        .toList();
  }

  /** Runs work while a variable stands for a field, or if that is null, for what is known. */
  <T> T naming(String variable, @Nullable Field field, Supplier<T> work) {
    Field outer = field == null ? items.remove(variable) : items.put(variable, field);
    try {
      return work.get();
    } finally {
      items.compute(variable, (name, inner) -> outer);
    }
  }

  /** Reads a value that passes a field on as it is, as {@code ?:} and {@code ?.} do. */
  Filter value(Expr node, Then then) {
    List<Expr> parts = partsOf(node);
    if (parts.equals(List.of(node))) {
      return part(node, then);
    }
    boolean passes = node.is(Value.ELVIS) || node.is(Value.UNLESS_NULL);
    if (!parts.isEmpty() && !passes) {
      throw new IllegalArgumentException("a query cannot look into " + node);
    }
    if (parts.isEmpty()) {
      return then.with(translator.known(node));
    }
    return value(
        node.operands().get(0),
        first -> {
          if (first instanceof Field field
              && field.layout() instanceof Layout.Value value
              && value.type() == String.class
              && node.is(Value.ELVIS)) {
            throw new IllegalArgumentException(
                "a query cannot look into " + node + ", which is text");
          }
          boolean none = first == null || first == Unknown.MISSING || first == Unknown.NULL;
          if (node.is(Value.ELVIS)) {
            return none || "".equals(first)
                ? value(node.operands().get(1), then)
                : then.with(first);
          }
          return none
              ? then.with(Unknown.NULL)
              : first == Unknown.UNDECIDED ? then.with(first) : value(node.operands().get(1), then);
        });
  }

  /** Reads one of {@link #partsOf}. */
  Filter part(Expr node, Then then) {
    if (node instanceof Expr.Name name) {
      return follow(resource, name.keys(), then);
    }
    Operator operator = ((Expr.Apply) node).operator();
    if (operator instanceof Operator.Item item) {
      return orNull(Objects.requireNonNull(items.get(item.variable())), then);
    }
    Expr owner = node.operands().get(0);
    if (operator instanceof Operator.Field field) {
      return value(
          owner,
          it ->
              it instanceof Field found
                  ? follow(found, field.keys(), then)
                  : then.with(given(node, owner, it)));
    }
    Expr key = node.operands().get(1);
    if (isOpen(key)) {
      throw new IllegalArgumentException(
          "a query cannot look up one part of the resource in another, as " + node + " does");
    }
    return value(
        owner,
        it ->
            it instanceof Field map
                ? entry(
                    map,
                    key,
                    Unknown.NULL,
                    found -> then.with(found == null ? Unknown.NULL : found))
                : then.with(given(node, owner, it)));
  }

  private @Nullable Object given(Expr node, Expr part, @Nullable Object value) {
    return hypothesis.value(node, Collections.<Expr, @Nullable Object>singletonMap(part, value));
  }

  private Filter follow(Field owner, List<String> keys, Then then) {
    if (keys.isEmpty()) {
      return then.with(owner);
    }
    List<String> rest = keys.subList(1, keys.size());
    Then next =
        it ->
            it instanceof Field field
                ? follow(field, rest, then)
                : then.with(rest.isEmpty() ? it : Unknown.MISSING);
    if (owner.layout() instanceof Layout.Entries) {
      return entry(owner, new Expr.Literal(keys.get(0), Expr.NOWHERE), Unknown.MISSING, next);
    }
    boolean untyped = owner.layout() instanceof Layout.Value value && value.type() == Object.class;
    if (!untyped && !(owner.layout() instanceof Layout.Fields)) {
      throw new IllegalArgumentException(
          "a query cannot read '"
              + keys.get(0)
              + "' of "
              + owner
              + ", which is a list or a single value");
    }
    String key = keys.getFirst();
    if (!(owner.layout() instanceof Layout.Fields fields)) {
      return orNull(new Field(owner, key, owner.layout()), next);
    }
    Filter read = orNull(new Field(owner, key, fields.field(key)), next);
    Filter readable = fields.whereReadable(owner, key);
    return readable.equals(Filter.ALL)
        ? read
        : Filters.or(
            Filters.and(readable, read),
            Filters.and(Filters.not(readable), then.with(Unknown.UNDECIDED)));
  }

  /** The owner is present. */
  private Filter orNull(Field field, Then then) {
    Filter isNull = Filters.isNull(field, false);
    if (!(isNull instanceof Filter.Null test)
        || !test.field().equals(field)
        || present.contains(field)) {
      return then.with(field);
    }
    Filter without = then.with(null);
    present.add(field);
    try {
      Filter with = then.with(field);
      return with.equals(without)
          ? with
          : Filters.or(Filters.and(isNull, without), Filters.and(Filters.not(isNull), with));
    } finally {
      present.remove(field);
    }
  }

  /** Reads the entry of a known key, or else goes on with the given value. */
  Filter entry(Field map, Expr key, Object missing, Then then) {
    if (!(map.layout() instanceof Layout.Entries entries)) {
      throw new IllegalArgumentException(
          "a query cannot look a key up in " + map + ", which is no map");
    }
    Object wanted = translator.known(key);
    if (wanted == null || wanted instanceof Unknown || wanted.equals("")) {
      return then.with(Unknown.UNDECIDED);
    }
    Field item = translator.newItem(entries);
    Expr ownKey = new Expr.Apply(new Operator.Item(item.name(), null), List.of(), Expr.NOWHERE);
    Expr same =
        new Expr.Apply(
            new Operator.Comparison(Operator.Relation.EQUALS, false),
            List.of(ownKey, key),
            Expr.NOWHERE);
    Field keyField = new Field(item, "key", entries.key());
    Function<Boolean, Filter> comesTo =
        truth -> naming(item.name(), keyField, () -> translator.where(same, truth));
    Filter found =
        Filters.and(comesTo.apply(true), orNull(new Field(item, "value", entries.value()), then));
    Filter lacking = then.with(missing);
    if (lacking.equals(Filter.NONE)) {
      return Filters.some(map, item, found);
    }
    // To a look-up, an empty key is just another key.
    Filter other =
        Filters.or(
            comesTo.apply(false),
            entries.key().type() == String.class
                ? Filters.in(keyField, Set.of(""), false)
                : Filter.NONE);
    return Filters.or(
        Filters.some(map, item, found), Filters.and(lacking, Filters.every(map, item, other)));
  }
}
