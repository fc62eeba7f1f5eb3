package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Extensions;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Caller;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.internal.syntax.Messages;
import java.util.List;
import java.util.stream.Stream;

/** The functions and methods that expressions may call. */
record ExpressionCalls(TreeBuilder tree, Extensions extensions) {
  static final List<String> FUNCTIONS =
      List.of(
          "authenticated",
          "isAuthenticated",
          "hasRole",
          "hasAnyRole",
          "hasAuthority",
          "hasIpAddress",
          "isUnder",
          "host");

  private static final List<String> METHODS =
      List.of("contains", "includes", "startsWith", "endsWith", "toLowerCase", "size", "length");

  Expr function(String name, List<Expr> arguments) {
    if (extensions.functionNames().contains(name)) {
      return tree.apply(
          extensions.newCall(name), exactly(extensions.arityOf(name), name, arguments));
    }
    return switch (name) {
      case "authenticated", "isAuthenticated" ->
          tree.apply(Caller.AUTHENTICATED, exactly(0, name, arguments));
      case "hasRole" -> tree.onScalars(Caller.HAS_ROLE, exactly(1, name, arguments));
      case "hasAnyRole" -> {
        if (arguments.isEmpty()) {
          throw new IllegalArgumentException("hasAnyRole() needs at least one role");
        }
        yield tree.anyOf(
            arguments.stream().map(role -> tree.onScalars(Caller.HAS_ROLE, role)).toList());
      }
      case "hasAuthority" -> tree.onScalars(Caller.HAS_AUTHORITY, exactly(1, name, arguments));
      case "hasIpAddress" -> tree.inNetwork(quoted(exactly(1, name, arguments)[0], name));
      case "isUnder" -> tree.onScalars(new Operator.IsUnder(), exactly(2, name, arguments));
      case "host" -> tree.onScalars(Value.HOST, exactly(1, name, arguments));
      default -> {
        List<String> known =
            Stream.concat(FUNCTIONS.stream(), extensions.functionNames().stream()).toList();
        throw new IllegalArgumentException(Messages.unknown("function", name, known));
      }
    };
  }

  Expr method(Expr target, String name, List<Expr> arguments) {
    if (!METHODS.contains(name)) {
      throw new IllegalArgumentException(Messages.unknown("method", name, METHODS));
    }
    Relation relation =
        switch (name) {
          case "contains", "includes" ->
              target.sources().anyMatch(source -> source.reads(Expr.Name.CLAIM))
                  ? Relation.CONTAINS_ITEM
                  : Relation.CONTAINS;
          case "startsWith" -> Relation.STARTS_WITH;
          case "endsWith" -> Relation.ENDS_WITH;
          default -> null;
        };
    Expr[] others = exactly(relation == null ? 0 : 1, name, arguments);
    if (relation != null) {
      return tree.compare(target, relation, others[0], false);
    }
    return name.equals("toLowerCase")
        ? tree.onScalars(Value.LOWER_CASE, target)
        : tree.apply(Value.SIZE, target);
  }

  /** Text that must be spelt out, because it is compiled at load. */
  static String quoted(Expr operand, String user) {
    String text = operand.literalText();
    if (text != null) {
      return text;
    }
    throw new IllegalArgumentException(user + " needs text in quotes, not " + operand);
  }

  private static Expr[] exactly(int arity, String name, List<Expr> arguments) {
    if (arguments.size() != arity) {
      throw new IllegalArgumentException(
          name + "() takes " + arity + (arity == 1 ? " argument" : " arguments"));
    }
    return arguments.toArray(Expr[]::new);
  }
}
