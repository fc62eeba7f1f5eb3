package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.CompoundExpression;
import org.springframework.expression.spel.ast.Indexer;
import org.springframework.expression.spel.ast.Literal;
import org.springframework.expression.spel.ast.MethodReference;
import org.springframework.expression.spel.ast.PropertyOrFieldReference;
import org.springframework.expression.spel.ast.SpelNodeImpl;

/**
 * Compiles a name, a function call or any other value, with the keys and methods that follow it.
 */
record Chains(ExpressionCompiler compiler, TreeBuilder tree, Scope scope) {

  /** The tests that are false both of null and of what is empty, so that {@code ?.} may say so. */
  private static final Set<String> FALSE_OF_NOTHING =
      Set.of("any", "contains", "includes", "containsAny", "containsKey", "startsWith", "endsWith");

  Expr compile(List<SpelNode> nodes, int depth) {
    List<Expr> guards = new ArrayList<>();
    List<String> steps = stepsOf(nodes);
    Expr value = steps.isEmpty() ? null : scope.find(steps.get(0));
    int next = 1;
    if (value == null && !steps.isEmpty()) {
      value = name(nodes, steps, guards);
      next = steps.size();
    } else if (nodes.get(0) instanceof MethodReference call && scope.defines(call.getName())) {
      throw new IllegalArgumentException(
          Messages.quote(call.getName()) + " is a definition; drop the brackets");
    } else if (value == null) {
      value =
          nodes.get(0) instanceof MethodReference function
              ? compiler
                  .calls()
                  .function(function.getName(), compiler.operands(function, depth + 1))
              : compiler.operand(nodes.get(0), depth + 1);
    }
    for (SpelNode node : nodes.subList(next, nodes.size())) {
      if (isNullSafe(node)) {
        guards.add(scope.repeat(value));
      }
      value = follow(value, node, depth + 1);
    }
    for (int i = guards.size() - 1; i >= 0; i--) {
      value = tree.apply(Operator.Value.UNLESS_NULL, guards.get(i), value);
    }
    return value;
  }

  /** What a chain means where true or false is needed. */
  Expr asTest(SpelNode node, Expr value) {
    boolean falseOfNothing =
        node instanceof CompoundExpression
            && node.getChild(node.getChildCount() - 1) instanceof MethodReference method
            && FALSE_OF_NOTHING.contains(method.getName());
    List<Expr> tests = new ArrayList<>();
    Expr test = value;
    for (; falseOfNothing && test.is(Operator.Value.UNLESS_NULL); test = test.operands().get(1)) {
      Expr guard = test.operands().get(0);
      tests.add(Expr.not(tree.compare(guard, Operator.Relation.EQUALS, tree.literal(null), false)));
    }
    tests.add(test);
    return tree.allOf(tests);
  }

  private Expr name(List<SpelNode> nodes, List<String> steps, List<Expr> guards) {
    if (steps.size() == 1 && ExpressionCalls.BARE.contains(steps.get(0))) {
      return compiler.calls().function(steps.get(0), List.of());
    }
    SpelNode after = nodes.size() > steps.size() ? nodes.get(steps.size()) : null;
    boolean asMap =
        after instanceof Indexer
            || (after instanceof MethodReference method
                && List.of("containsKey", "isEmpty").contains(method.getName()));
    Expr name = tree.findName(steps, asMap);
    String hint =
        name != null || Names.isRoot(steps.get(0))
            ? null
            : Hints.ofWord(steps.get(0), scope.closest(steps.get(0)));
    if (hint != null) {
      throw new IllegalArgumentException(
          "unknown name " + Messages.quote(steps.get(0)) + "; " + hint);
    }
    for (int i = 1; i < steps.size(); i++) {
      // What is only the start of a name, such as principal, is never null.
      Expr guard = isNullSafe(nodes.get(i)) ? tree.findName(steps.subList(0, i), false) : null;
      if (guard != null) {
        guards.add(scope.repeat(guard));
      }
    }
    return name != null ? name : tree.name(steps);
  }

  private Expr follow(Expr value, SpelNode node, int depth) {
    if (node instanceof MethodReference method) {
      String name = method.getName();
      return name.equals("any") || name.equals("all")
          ? quantify(value, method, depth)
          : compiler
              .calls()
              .method(value, Hints.knownMethod(name), compiler.operands(method, depth));
    }
    String key = stepOf(node);
    if ((key == null && !(node instanceof Indexer)) || value.shape() != Shape.ANY) {
      throw Hints.unsupported(node);
    }
    if (key == null) {
      return tree.apply(
          Operator.Value.ENTRY, value, tree.scalar(compiler.operand(node.getChild(0), depth)));
    }
    boolean extend = value instanceof Expr.Apply it && it.operator() instanceof Operator.Field;
    List<String> keys =
        new ArrayList<>(
            extend ? ((Operator.Field) ((Expr.Apply) value).operator()).keys() : List.of());
    keys.add(key);
    // A condition's summary spells out where each field is found.
    tree.allowance().nodes(extend ? 0 : String.valueOf(value.origin()).length() / 64);
    return tree.apply(
        new Operator.Field(List.copyOf(keys)), extend ? value.operands().get(0) : value);
  }

  private Expr quantify(Expr list, MethodReference method, int depth) {
    boolean all = method.getName().equals("all");
    if (method.getChildCount() != 2
        || !(method.getChild(0) instanceof PropertyOrFieldReference first)) {
      throw new IllegalArgumentException(
          "%s() takes a name for the item, and a test, as in shares.%<s(s, s.userId == principal.id)"
              .formatted(method.getName()));
    }
    String variable = first.getName();
    Supplier<Expr> body = () -> compiler.condition(method.getChild(1), depth);
    if (list.is(Operator.Value.LIST) && !list.operands().isEmpty()) {
      // Written out, each item keeps what is known of it: that it is a literal, or a request's
      // text.
      List<Expr> tests =
          list.operands().stream()
              .map(item -> scope.repeat(scope.with(variable, item, body)))
              .toList();
      return all ? tree.allOf(tests) : tree.anyOf(tests);
    }
    if (Names.mayBeRespelt(list)) {
      throw new IllegalArgumentException(list + " is a single value; test it directly");
    }
    return tree.loop(list, all, variable, item -> scope.with(variable, item, body));
  }

  private static List<String> stepsOf(List<SpelNode> nodes) {
    return nodes.stream().map(Chains::stepOf).takeWhile(Objects::nonNull).toList();
  }

  private static @Nullable String stepOf(SpelNode node) {
    if (node instanceof Indexer && node.getChild(0) instanceof Literal key) {
      return String.valueOf(key.getLiteralValue().getValue());
    }
    return node instanceof PropertyOrFieldReference property ? property.getName() : null;
  }

  private static boolean isNullSafe(SpelNode node) {
    return node instanceof SpelNodeImpl it && it.isNullSafe();
  }
}
