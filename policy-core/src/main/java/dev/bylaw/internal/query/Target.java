package dev.bylaw.internal.query;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Content;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.object.ObjectReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value that a field is compared with, and the node that yields it. */
record Target(Expr node, Object value) {

  /**
   * Lists the values at which a test may turn.
   *
   * @param given the values of the test's other parts of the resource
   */
  record Finder(
      Hypothesis hypothesis, Use use, Map<Expr, @Nullable Object> given, boolean seeksTrue) {

    private static final int LONGEST_SEARCHED = 100;

    List<Target> find() {
      Expr.Apply user = use.user();
      if (user != null && user.operator() instanceof Operator.Caller) {
        PolicyPrincipal caller = hypothesis.state().principal();
        return Stream.concat(caller.roles().stream(), caller.authorities().stream())
            .map(name -> new Target(user, name))
            .toList();
      }
      List<Target> targets = new ArrayList<>();
      for (Expr node : use.others()) {
        Object value =
            node instanceof Expr.Literal literal ? literal.value() : hypothesis.value(node, given);
        if (value != null && !(value instanceof Unknown)) {
          Consumer<@Nullable Object> add =
              one -> {
                Object plain = ObjectReader.plain(one);
                if (plain != null) {
                  targets.add(new Target(node, plain));
                }
              };
          addValues(node, value, add);
          addSpellings(node, add);
        }
      }
      return List.copyOf(targets);
    }

    /** How the field is sought in a known text; null if it is not. */
    private @Nullable Relation soughtBy() {
      return use.isFirstOperand() ? null : use.search();
    }

    private void addValues(Expr node, Object value, Consumer<@Nullable Object> add) {
      String text = Values.text(value);
      Expr.Apply user = use.user();
      Relation relation = soughtBy();
      if (value instanceof Map<?, ?> map) {
        map.keySet().forEach(add);
      } else if (text == null || (user != null && user.operator() instanceof Content)) {
        hypothesis.readings(node, value).forEach(items -> items.forEach(add));
      } else if (relation != null) {
        partsOf(text, relation).forEach(add);
      } else {
        add.accept(value);
      }
    }

    /** A test of a request's text is also tried on its other spellings. */
    private void addSpellings(Expr node, Consumer<@Nullable Object> add) {
      for (Expr source : node.is(Value.LIST) ? node.operands() : List.of(node)) {
        for (Expr.Name name : source.sources().toList()) {
          if (Names.mayBeRespelt(name) && hypothesis.value(name, given) instanceof String sent) {
            List<String> spellings = hypothesis.spellings(name, sent);
            if (!spellings.isEmpty() && (soughtBy() != null || !source.equals(name))) {
              throw new IllegalArgumentException(name + " is spelt unusually");
            }
            spellings.forEach(add);
          }
        }
      }
    }

    /** What the field may be where it is sought in a known text. */
    private List<String> partsOf(String text, Relation relation) {
      boolean anywhere = relation != Relation.STARTS_WITH && relation != Relation.ENDS_WITH;
      if (relation == Relation.CONTAINS_ITEM && seeksTrue) {
        return Stream.concat(
                Stream.of(text), Stream.of(text.split("[, \\t]+", -1)).map(String::trim))
            .toList();
      }
      if (text.length() > (anywhere ? LONGEST_SEARCHED : 10 * LONGEST_SEARCHED)) {
        throw new IllegalArgumentException(
            use.carriers().getFirst()
                + " is sought within a text that is too long to list its parts");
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
  }
}
