package dev.bylaw.internal.query;

import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.expr.Operator.Content;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.object.ObjectReader;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Translates the conditions on one action. A condition has two filters, for where it is true and
 * for where it is false, and is undecided wherever neither holds. What no filter can say is an
 * IllegalArgumentException with the reason.
 */
final class Translator {
  /** What one node costs, which bounds a filter's size. */
  private static final int NODE = 64;

  private static final Expr NULL = new Expr.Literal(null, Expr.NOWHERE);

  private final Query query;
  private final Hypothesis hypothesis;
  private final Reading reading;

  Translator(Query query, DecisionState state, Field resource) {
    this.query = query;
    this.hypothesis = new Hypothesis(state);
    this.reading = new Reading(this, hypothesis, resource);
  }

  /** Where a test comes to the given truth. */
  Filter where(Expr test, boolean truth) {
    hypothesis.state().work().spend(NODE);
    List<Expr> operands = test.operands();
    if (test.is(Connective.NOT)) {
      return where(operands.get(0), !truth);
    }
    if (test.is(Connective.AND) || test.is(Connective.OR)) {
      return Query.join(test.is(Connective.AND) == truth, operands, part -> where(part, truth));
    }
    if (!reading.isOpen(test)) {
      return query.known(hypothesis, () -> hypothesis.test(test, Map.of()), truth);
    }
    Operator operator = test instanceof Expr.Apply it ? it.operator() : null;
    if (operator instanceof Operator.Quantifier loop) {
      return reading.value(
          operands.get(0), list -> loop(loop, operands.get(0), list, operands.get(1), truth));
    }
    if (operator instanceof Operator.Permitted asked) {
      return reading.value(
          operands.get(0), object -> permitted(test, asked.action(), object, truth));
    }
    if (isGuardedTest(test) || (test.is(Value.ELVIS) && isGuardedTest(operands.get(0)))) {
      return guarded(test, truth);
    }
    if (test.is(Value.CHOICE)) {
      return Filters.or(
          Filters.and(where(operands.get(0), true), where(operands.get(1), truth)),
          Filters.and(where(operands.get(0), false), where(operands.get(2), truth)));
    }
    boolean ofKnown = operands.size() == 2 && !reading.isOpen(operands.get(1));
    if (ofKnown && test.is(Content.CONTAINS_KEY)) {
      return reading.value(operands.get(0), map -> containsKey(test, map, truth));
    }
    return ofKnown && test.is(Content.CONTAINS_ALL)
        ? containsAll(test, truth)
        : new Atom(this, hypothesis, reading, test, truth).translate();
  }

  private static boolean isGuardedTest(Expr node) {
    Expr inner = node.is(Value.UNLESS_NULL) ? node.operands().get(1) : null;
    return inner instanceof Expr.Apply it
        && (it.operator() instanceof Operator.Test || isGuardedTest(it));
  }

  /**
   * {@code a?.test()}, which without an {@code a} is undecided, or else what follows {@code ?:}.
   */
  private Filter guarded(Expr test, boolean truth) {
    Expr inner = test.is(Value.ELVIS) ? test.operands().get(0) : test;
    List<Expr> nulls = new ArrayList<>();
    for (; inner.is(Value.UNLESS_NULL); inner = inner.operands().get(1)) {
      nulls.add(
          apply(
              new Operator.Comparison(Operator.Relation.EQUALS, false),
              inner.operands().get(0),
              NULL));
    }
    Expr fallback = test.is(Value.ELVIS) ? test.operands().get(1) : NULL;
    return where(
        apply(Value.CHOICE, Expr.join(Connective.OR, nulls, Expr.NOWHERE), fallback, inner), truth);
  }

  private static Expr apply(Operator operator, Expr... operands) {
    return new Expr.Apply(operator, List.of(operands), Expr.NOWHERE);
  }

  private Filter loop(
      Operator.Quantifier loop, Expr node, @Nullable Object list, Expr body, boolean truth) {
    boolean every = loop.all() == truth;
    String variable = loop.variable();
    Function<@Nullable Object, Filter> ofItem =
        item ->
            reading.naming(
                variable, null, () -> hypothesis.with(variable, item, () -> where(body, truth)));
    if (list instanceof Field field) {
      if (field.layout() instanceof Layout.Entries) {
        throw new IllegalArgumentException(
            "a query cannot loop over " + field + ", which is a map");
      }
      boolean untyped =
          field.layout() instanceof Layout.Value value && value.type() == Object.class;
      Field item =
          field.layout() instanceof Layout.Items items
              ? newItem(items.item())
              : untyped ? newItem(field.layout()) : null;
      Filter test = reading.naming(variable, item == null ? field : item, () -> where(body, truth));
      if (item == null) {
        return test;
      }
      Filter stored = every ? Filters.every(field, item, test) : Filters.some(field, item, test);
      return Filters.withNulls(field, every, stored, () -> ofItem.apply(null));
    }
    if (list == null || list instanceof Unknown) {
      return Filter.NONE;
    }
    List<Collection<? extends @Nullable Object>> readings = hypothesis.readings(node, list);
    boolean settled = list instanceof String && truth && !loop.all();
    return Query.join(
        true,
        settled ? readings.subList(0, 1) : readings,
        items -> Query.<@Nullable Object>join(every, items, ofItem));
  }

  private Filter permitted(Expr test, String action, @Nullable Object object, boolean truth) {
    if (!(object instanceof Field field)) {
      return given(test, object, truth);
    }
    if (!(field.layout() instanceof Layout.Fields)) {
      throw new IllegalArgumentException(
          "a query asks permitted() of an object, which " + field + " is not");
    }
    return query.permitted(hypothesis.state(), action, field, truth);
  }

  private Filter containsKey(Expr test, @Nullable Object map, boolean truth) {
    return map instanceof Field field
        ? reading.entry(
            field,
            test.operands().get(1),
            Unknown.MISSING,
            found -> Filters.of(found != Unknown.UNDECIDED && (found != Unknown.MISSING) == truth))
        : given(test, map, truth);
  }

  private Filter given(Expr test, @Nullable Object first, boolean truth) {
    Truth result =
        hypothesis.test(
            test, Collections.<Expr, @Nullable Object>singletonMap(test.operands().get(0), first));
    return unsettled(Filters.of(result == Truth.of(truth)));
  }

  /** The resource has each of some known values. */
  private Filter containsAll(Expr test, boolean truth) {
    Expr held = test.operands().get(0);
    Expr sought = test.operands().get(1);
    if (Names.mayBeRespelt(sought) || sought.operands().stream().anyMatch(Names::mayBeRespelt)) {
      throw new IllegalArgumentException(
          "a query cannot take a request's text for a list; use contains");
    }
    Object wanted = known(sought);
    Function<@Nullable Object, Filter> has =
        one ->
            where(
                apply(
                    Content.CONTAINS_ANY,
                    held,
                    apply(Value.LIST, new Expr.Literal(ObjectReader.plain(one), Expr.NOWHERE))),
                truth);
    return reading.value(
        held,
        list -> {
          if (!(list instanceof Field) || wanted == null || wanted instanceof Unknown) {
            return given(test, list instanceof Field ? List.of() : list, truth);
          }
          List<Collection<? extends @Nullable Object>> readings =
              hypothesis.readings(sought, wanted);
          return Query.join(
              true,
              truth || !(wanted instanceof String) ? readings.subList(0, 1) : readings,
              items -> Query.<@Nullable Object>join(truth, items, has));
        });
  }

  Field newItem(Layout layout) {
    return query.newItem(layout);
  }

  /** The value of a node that does not read the resource. */
  @Nullable Object known(Expr node) {
    Object value = hypothesis.value(node, Map.of());
    boolean none =
        value == null
            || value instanceof Unknown
            || (value instanceof Collection<?> items && items.isEmpty());
    // A check goes on with some value, where a caller would have one.
    return query.isCheck() && none && node.origin() != null ? "1" : value;
  }

  Filter unsettled(Filter filter) {
    return query.unsettled(filter);
  }
}
