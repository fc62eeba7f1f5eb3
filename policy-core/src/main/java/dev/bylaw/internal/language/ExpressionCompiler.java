package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Times;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator.Arithmetic;
import dev.bylaw.internal.expr.Operator.Caller;
import dev.bylaw.internal.expr.Operator.Order;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Test;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.regex.Regex;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.CompoundExpression;
import org.springframework.expression.spel.ast.Elvis;
import org.springframework.expression.spel.ast.InlineList;
import org.springframework.expression.spel.ast.Literal;
import org.springframework.expression.spel.ast.MethodReference;
import org.springframework.expression.spel.ast.OpAnd;
import org.springframework.expression.spel.ast.OpOr;
import org.springframework.expression.spel.ast.Operator;
import org.springframework.expression.spel.ast.OperatorNot;
import org.springframework.expression.spel.ast.PropertyOrFieldReference;
import org.springframework.expression.spel.ast.RealLiteral;
import org.springframework.expression.spel.ast.Ternary;

/**
 * Turns SpEL's syntax tree into the condition tree. Only what is listed here exists: any other node
 * is an IllegalArgumentException with a message for the author.
 */
record ExpressionCompiler(
    TreeBuilder tree, ExpressionCalls calls, Scope scope, Consumer<String> warnings) {

  Expr compile(String text) {
    return condition(ExpressionParser.parse(text), 0);
  }

  Expr condition(SpelNode node, int depth) {
    Expr operand = chains().asTest(node, operand(node, depth));
    Expr inner = operand;
    while (inner.is(Value.UNLESS_NULL)) {
      inner = inner.operands().get(1);
    }
    boolean mayBeBoolean =
        inner.shape() == Shape.ANY
            || (inner instanceof Expr.Apply apply && apply.operator() instanceof Test)
            || (inner instanceof Expr.Literal literal && literal.value() instanceof Boolean);
    if (!mayBeBoolean && !(depth == 0 && scope.takesValue())) {
      warnings.accept(
          operand
              + " is never true or false, so this is always undecided; compare it with something");
    }
    return operand.reads("principal.authenticated") ? tree.apply(Caller.AUTHENTICATED) : operand;
  }

  private Chains chains() {
    return new Chains(this, tree, scope);
  }

  Expr operand(SpelNode node, int depth) {
    if (depth > StructuredCompiler.MAX_NESTING + 1) {
      throw new IllegalArgumentException(StructuredCompiler.TOO_DEEP);
    }
    int next = depth + 1;
    if (node instanceof Literal literal) {
      return tree.literal(constant(literal));
    }
    if (node instanceof PropertyOrFieldReference || node instanceof MethodReference) {
      return chains().compile(List.of(node), depth);
    }
    if (node instanceof CompoundExpression) {
      return chains().compile(children(node), depth);
    }
    if (node instanceof InlineList) {
      return tree.apply(Value.LIST, operands(node, next));
    }
    if (node instanceof OperatorNot) {
      return Expr.not(condition(node.getChild(0), next));
    }
    if (node instanceof OpAnd || node instanceof OpOr) {
      List<Expr> parts = terms(node).stream().map(term -> condition(term, next)).toList();
      return node instanceof OpAnd ? tree.allOf(parts) : tree.anyOf(parts);
    }
    if (node instanceof Elvis) {
      return tree.apply(Value.ELVIS, operands(node, next));
    }
    if (node instanceof Ternary) {
      Expr test = condition(node.getChild(0), next);
      Expr ifTrue = operand(node.getChild(1), next);
      return tree.apply(Value.CHOICE, test, ifTrue, operand(node.getChild(2), next));
    }
    if (node instanceof Operator operator) {
      return operator(operator, operands(node, next));
    }
    throw Hints.unsupported(node);
  }

  /** A decimal is read from its text, since 0.1 as a double is not quite 0.1. */
  private static @Nullable Object constant(Literal literal) {
    String text = literal.getOriginalValue();
    return literal instanceof RealLiteral && text != null
        ? new BigDecimal(text.replaceFirst("[dD]$", ""))
        : literal.getLiteralValue().getValue();
  }

  /** The terms of {@code a or b or c}, which is one level however long it is. */
  private static List<SpelNode> terms(SpelNode junction) {
    Deque<SpelNode> terms = new ArrayDeque<>();
    SpelNode left = junction;
    for (; left.getClass() == junction.getClass(); left = left.getChild(0)) {
      terms.addFirst(left.getChild(1));
    }
    terms.addFirst(left);
    return List.copyOf(terms);
  }

  private Expr operator(Operator node, List<Expr> operands) {
    Expr left = operands.size() == 1 ? tree.literal(0) : operands.get(0);
    Expr right = operands.get(operands.size() - 1);
    return switch (node.getOperatorName()) {
      case "==" -> tree.compare(left, Relation.EQUALS, right, false);
      case "!=" -> Expr.not(tree.compare(left, Relation.EQUALS, right, false));
      case "<" -> order(left, Order.LESS, right);
      case "<=" -> order(left, Order.AT_MOST, right);
      case ">=" -> order(left, Order.AT_LEAST, right);
      case ">" -> order(left, Order.GREATER, right);
      case "+" -> arithmetic(left, Arithmetic.ADD, right);
      case "-" ->
          operands.size() == 1 ? negative(right) : arithmetic(left, Arithmetic.SUBTRACT, right);
      case "*" -> arithmetic(left, Arithmetic.MULTIPLY, right);
      case "/" -> arithmetic(left, Arithmetic.DIVIDE, right);
      case "%" -> arithmetic(left, Arithmetic.REMAINDER, right);
      case "matches" ->
          tree.matches(
              left, ExpressionCalls.quoted(right, "matches"), false, Regex.DEFAULT_TIMEOUT_MILLIS);
      default -> throw Hints.unsupported(node);
    };
  }

  /** {@code -1} must be a literal, since literals have their own rule for absent values. */
  private Expr negative(Expr operand) {
    return operand instanceof Expr.Literal literal && literal.value() instanceof Number number
        ? tree.literal(new BigDecimal(number.toString()).negate())
        : arithmetic(tree.literal(0), Arithmetic.SUBTRACT, operand);
  }

  private Expr order(Expr left, Order order, Expr right) {
    if (left.shape() != Shape.RISK_LEVEL && right.shape() != Shape.RISK_LEVEL) {
      warnUnlessNumeric(left, right);
    }
    for (List<Expr> pair : List.of(List.of(left, right), List.of(right, left))) {
      boolean timed =
          pair.get(0).is(Value.NOW)
              || (pair.get(0).is(Arithmetic.SUBTRACT)
                  && pair.get(0).operands().stream().anyMatch(it -> it.is(Value.NOW)));
      if (timed
          && pair.get(1) instanceof Expr.Literal literal
          && literal.value() instanceof Number number) {
        throw new IllegalArgumentException(
            "a time or a duration cannot be compared with a number; write duration('"
                + number
                + "s') for seconds");
      }
    }
    return tree.order(left, order, right);
  }

  private Expr arithmetic(Expr left, Arithmetic operator, Expr right) {
    warnUnlessNumeric(left, right);
    return tree.onScalars(operator, left, right);
  }

  private void warnUnlessNumeric(Expr left, Expr right) {
    for (Expr side : List.of(left, right)) {
      if (side instanceof Expr.Literal literal && !isQuantity(literal.value())) {
        String text = String.valueOf(literal.value());
        String hint =
            Times.duration(text) != null
                ? "; write duration(" + side + ")"
                : text.matches("\\d{4}-\\d\\d-.*")
                    ? "; a time needs an offset, as in '2027-01-31T09:00:00Z'"
                    : "";
        warnings.accept(
            side
                + " is not a number, so ordering or arithmetic with it is always undecided"
                + hint);
      }
    }
  }

  private static boolean isQuantity(@Nullable Object value) {
    return Values.number(value) != null
        || value instanceof Duration
        || (value instanceof String text && Times.instant(text) != null);
  }

  List<Expr> operands(SpelNode node, int depth) {
    return children(node).stream().map(child -> operand(child, depth)).toList();
  }

  private static List<SpelNode> children(SpelNode node) {
    return IntStream.range(0, node.getChildCount()).mapToObj(node::getChild).toList();
  }
}
