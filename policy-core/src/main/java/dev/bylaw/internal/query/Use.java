package dev.bylaw.internal.query;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Arithmetic;
import dev.bylaw.internal.expr.Operator.Content;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a test uses a field: the nodes that hand its value on or add to it, and the one that then
 * turns on it.
 *
 * @param carriers from the field's own node upwards
 * @param user null if the test is the last of the carriers
 */
record Use(List<Expr> carriers, Expr.@Nullable Apply user) {

  /** Takes the nodes from the field's own up to the test. Throws if the test may turn anywhere. */
  static Use of(List<Expr> path) {
    int at = 1;
    while (at < path.size() && (passesOn(path.get(at)) || isShift(path.get(at)))) {
      at++;
    }
    Expr.Apply user = at < path.size() ? (Expr.Apply) path.get(at) : null;
    if (user != null) {
      requireSolvable(user, path.getFirst());
    }
    return new Use(List.copyOf(path.subList(0, at)), user);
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

  private static void requireSolvable(Expr.Apply user, Expr field) {
    boolean folds =
        user.operands().stream().anyMatch(it -> it.shape().ignoresCase())
            || (user.operator() instanceof Operator.Comparison it && it.ignoreCase());
    if (folds || user.is(Value.LOWER_CASE)) {
      throw new IllegalArgumentException(
          field
              + " is compared in any letter case, which stores do each in their own way; store it in lower case");
    }
    String obstacle =
        switch (user.operator()) {
          case Operator.Comparison _,
              Operator.Order _,
              Operator.Caller _,
              Operator.Connective _,
              Content _ ->
              null;
          case Operator.Matches _ -> "a regex";
          case Arithmetic _ -> "*, / or %";
          case Operator.Test _ -> "a path's or an address's test";
          default -> user.is(Value.ENTRY) ? null : user.toString();
        };
    if (obstacle != null) {
      throw new IllegalArgumentException("a query cannot apply " + obstacle + " to " + field);
    }
  }

  boolean isFirstOperand() {
    return user != null && user.operands().getFirst().equals(carriers.getLast());
  }

  boolean isShifted() {
    return carriers.stream().anyMatch(Use::isShift);
  }

  boolean orders() {
    return user != null && user.operator() instanceof Operator.Order;
  }

  /** How the user seeks one text in another; null if it does not. */
  @Nullable Relation search() {
    return user != null
            && user.operator() instanceof Operator.Comparison it
            && it.relation() != Relation.EQUALS
            && it.relation() != Relation.IN
        ? it.relation()
        : null;
  }

  /** What the user compares the field with, each less whatever is added to the field. */
  List<Expr> others() {
    if (user == null || user.operator() instanceof Operator.Connective) {
      return List.of();
    }
    boolean listed =
        user.operator() instanceof Operator.Comparison it
            && it.relation() == Relation.IN
            && !isFirstOperand();
    return (listed ? user.operands().subList(0, 1) : user.operands())
        .stream().filter(it -> !it.equals(carriers.getLast())).map(this::unshifted).toList();
  }

  /** What the field itself is where the calculation around it comes to the other value. */
  private Expr unshifted(Expr other) {
    Expr value = other;
    for (int i = carriers.size() - 1; i > 0; i--) {
      Expr node = carriers.get(i);
      if (isShift(node)) {
        boolean left = node.operands().getFirst().equals(carriers.get(i - 1));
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
}
