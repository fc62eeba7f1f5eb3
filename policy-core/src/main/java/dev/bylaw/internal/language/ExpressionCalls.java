package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Extensions;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Times;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Caller;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.path.Template;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The functions and methods that expressions may call. */
record ExpressionCalls(TreeBuilder tree, Extensions extensions) {
  static final List<String> FUNCTIONS =
      List.of(
          "authenticated",
          "isAuthenticated",
          "fullyAuthenticated",
          "isFullyAuthenticated",
          "hasRole",
          "hasAnyRole",
          "hasAuthority",
          "hasAnyAuthority",
          "hasScope",
          "hasAnyScope",
          "hasIpAddress",
          "isUnder",
          "host",
          "now",
          "duration",
          "permitted");

  /** The functions that need no brackets. */
  static final List<String> BARE = List.of("authenticated", "fullyAuthenticated");

  static final List<String> METHODS =
      List.of(
          "contains",
          "includes",
          "containsAny",
          "containsAll",
          "containsKey",
          "isEmpty",
          "any",
          "all",
          "startsWith",
          "endsWith",
          "toLowerCase",
          "size",
          "length");

  private static final String SCOPE_PREFIX = "SCOPE_";

  Expr function(String name, List<Expr> arguments) {
    if (extensions.functionNames().contains(name)) {
      return tree.apply(
          extensions.newCall(name), exactly(extensions.arityOf(name), name, arguments));
    }
    return switch (name) {
      case "authenticated", "isAuthenticated" ->
          tree.apply(Caller.AUTHENTICATED, exactly(0, name, arguments));
      case "fullyAuthenticated", "isFullyAuthenticated" ->
          tree.apply(Caller.FULLY_AUTHENTICATED, exactly(0, name, arguments));
      case "hasRole" -> role(exactly(1, name, arguments)[0]);
      case "hasAnyRole" -> anyOf(name, "role", arguments, this::role);
      case "hasAuthority" -> authority(exactly(1, name, arguments)[0]);
      case "hasAnyAuthority" -> anyOf(name, "authority", arguments, this::authority);
      case "hasScope" -> scope(exactly(1, name, arguments)[0]);
      case "hasAnyScope" -> anyOf(name, "scope", arguments, this::scope);
      case "hasIpAddress" -> tree.inNetwork(quoted(exactly(1, name, arguments)[0], name));
      case "isUnder" -> tree.onScalars(new Operator.IsUnder(), exactly(2, name, arguments));
      case "host" -> tree.onScalars(Value.HOST, exactly(1, name, arguments));
      case "now" -> tree.apply(Value.NOW, exactly(0, name, arguments));
      case "duration" -> duration(exactly(1, name, arguments)[0]);
      case "permitted" -> permitted(exactly(2, name, arguments));
      default ->
          throw Hints.unknown(
              "function",
              name,
              Stream.concat(FUNCTIONS.stream(), extensions.functionNames().stream()).toList());
    };
  }

  private Expr anyOf(String function, String what, List<Expr> arguments, UnaryOperator<Expr> test) {
    if (arguments.isEmpty()) {
      throw new IllegalArgumentException(function + "() needs at least one " + what);
    }
    return tree.anyOf(arguments.stream().map(argument -> ofAny(argument, test)).toList());
  }

  /** An argument may be a list itself, as the roles that a resource names are. */
  private Expr ofAny(Expr argument, UnaryOperator<Expr> test) {
    if (argument.is(Value.LIST)) {
      return tree.anyOf(argument.operands().stream().map(test).toList());
    }
    boolean mayBeList = argument.shape() == Shape.ANY || argument.shape() == Shape.LIST;
    return mayBeList && !Names.mayBeRespelt(argument)
        ? tree.loop(argument, false, "an item of " + argument, test)
        : test.apply(argument);
  }

  private Expr role(Expr name) {
    return tree.onScalars(Caller.HAS_ROLE, name);
  }

  private Expr authority(Expr name) {
    return tree.onScalars(Caller.HAS_AUTHORITY, name);
  }

  private Expr scope(Expr name) {
    String text = name.literalText();
    if (text == null) {
      return authority(
          tree.onScalars(new Operator.Fill(Template.parse(SCOPE_PREFIX + "#{scope}")), name));
    }
    if (text.startsWith(SCOPE_PREFIX) || !text.matches("\\S+")) {
      throw new IllegalArgumentException(
          name
              + " can match no scope, which is one word without SCOPE_; list several in hasAnyScope");
    }
    return authority(tree.literal(SCOPE_PREFIX + text));
  }

  private Expr duration(Expr text) {
    if (!(text instanceof Expr.Literal literal)) {
      return tree.onScalars(Value.DURATION, text);
    }
    Duration duration = Times.duration(String.valueOf(literal.value()));
    if (duration == null) {
      throw new IllegalArgumentException(
          text
              + " is no duration; write one such as '500ms', '30s', '5m', '24h', '7d' or 'PT1H30M'");
    }
    return tree.literal(duration);
  }

  private Expr permitted(Expr... arguments) {
    String action = quoted(arguments[0], "the action of permitted(action, resource)");
    if (!action.matches("[^/*,\\s]+")) {
      throw new IllegalArgumentException(
          arguments[0] + " is not one action's name, such as 'folder:read'");
    }
    if (Names.mayBeRespelt(arguments[1])) {
      throw new IllegalArgumentException(
          arguments[1]
              + " is text that a handler may read in several ways, and no resource; check the action on the object, with @PolicyCheck");
    }
    return tree.onScalars(new Operator.Permitted(action), arguments[1]);
  }

  Expr method(Expr target, String name, List<Expr> arguments) {
    if (name.equals("containsAny") || name.equals("containsAll")) {
      return overlap(target, name, arguments);
    }
    boolean bare = List.of("isEmpty", "toLowerCase", "size", "length").contains(name);
    Expr[] others = exactly(bare ? 0 : 1, name, arguments);
    Relation contains =
        target.comesFrom(Expr.Name.CLAIM) ? Relation.CONTAINS_ITEM : Relation.CONTAINS;
    return switch (name) {
      case "contains", "includes" -> tree.compare(target, contains, others[0], false);
      case "startsWith" -> tree.compare(target, Relation.STARTS_WITH, others[0], false);
      case "endsWith" -> tree.compare(target, Relation.ENDS_WITH, others[0], false);
      case "containsKey" -> tree.onScalars(Operator.Content.CONTAINS_KEY, target, others[0]);
      case "isEmpty" -> tree.apply(Operator.Content.IS_EMPTY, target);
      case "toLowerCase" -> tree.onScalars(Value.LOWER_CASE, target);
      default -> tree.apply(Value.SIZE, target);
    };
  }

  private Expr overlap(Expr target, String name, List<Expr> arguments) {
    if (arguments.isEmpty()) {
      throw new IllegalArgumentException(name + "() needs a list, or some values");
    }
    boolean all = name.equals("containsAll");
    Expr wanted =
        arguments.size() == 1 && !(arguments.get(0) instanceof Expr.Literal)
            ? arguments.get(0)
            : tree.apply(Value.LIST, arguments);
    wanted.operands().stream().filter(item -> wanted.is(Value.LIST)).forEach(tree::scalar);
    boolean swap = !all && target.isLiteralList();
    Expr held = swap ? wanted : target;
    Expr sought = swap ? target : wanted;
    if (held.reads("principal.roles") && sought.isLiteralList()) {
      List<Expr> roles = sought.operands().stream().map(this::role).toList();
      return all ? tree.allOf(roles) : tree.anyOf(roles);
    }
    return tree.apply(
        all ? Operator.Content.CONTAINS_ALL : Operator.Content.CONTAINS_ANY, held, sought);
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
