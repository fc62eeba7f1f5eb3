package dev.bylaw.internal.expr;

import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.Position;
import dev.bylaw.object.ObjectReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition, or a part of one. Two nodes that say the same are equal, wherever they are written.
 * {@code toString} names a node in a message, and is for nothing else.
 */
public sealed interface Expr {
  /** The position of what nobody wrote. */
  Position NOWHERE = new Position("", 0, 0);

  /** Where the expression or the structured setting that it is part of starts. */
  Position position();

  Shape shape();

  default List<Expr> operands() {
    return List.of();
  }

  default boolean is(Operator operator) {
    return this instanceof Apply node && node.operator.equals(operator);
  }

  /** Whether this is a name with the given {@linkplain Name#root root}. */
  default boolean reads(String root) {
    return this instanceof Name name && name.root.equals(root);
  }

  default boolean isLimiter() {
    return this instanceof Apply node && node.operator instanceof Operator.RateLimit;
  }

  default boolean isExtension() {
    return this instanceof Apply node
        && (node.operator instanceof Operator.CustomTest
            || node.operator instanceof Operator.CustomFunction);
  }

  /** Whether this is the variable of a loop over {@code history}. */
  default boolean isPastCall() {
    return this instanceof Apply(Operator.Item(_, Name origin), _, _)
        && origin != null
        && origin.reads(Name.HISTORY)
        && origin.keys.size() == 1;
  }

  /** The keys that this reads of such a variable; null if it does not. */
  default @Nullable List<String> pastField() {
    return this instanceof Apply(Operator.Field field, List<Expr> owner, _)
            && owner.getFirst().isPastCall()
        ? field.keys()
        : null;
  }

  /** Whether this is the labels of an earlier call, or one of them. */
  default boolean isPastLabel() {
    return this instanceof Apply(Operator.Item(_, Name origin), _, _)
        ? origin != null
            && origin.reads(Name.HISTORY)
            && origin.keys.equals(List.of(Name.EACH, "labels", Name.EACH))
        : List.of("labels").equals(pastField());
  }

  /** The text of a literal that is text, and otherwise null. */
  default @Nullable String literalText() {
    return this instanceof Literal literal && literal.value instanceof String text ? text : null;
  }

  /** This node and all below it. */
  default List<Expr> nodes() {
    List<Expr> nodes = new ArrayList<>(List.of(this));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(nodes.get(i).operands());
    }
    return nodes;
  }

  /** The names whose text this value passes on, such as {@code a} for {@code a.toLowerCase()}. */
  default Stream<Name> sources() {
    if (this instanceof Name name) {
      return Stream.of(name);
    }
    boolean fills = this instanceof Apply node && node.operator instanceof Operator.Fill;
    if (fills || is(Value.ELVIS) || is(Value.CHOICE) || is(Value.LOWER_CASE)) {
      return operands().stream().skip(is(Value.CHOICE) ? 1 : 0).flatMap(Expr::sources);
    }
    return is(Value.UNLESS_NULL) ? operands().get(1).sources() : Stream.empty();
  }

  /**
   * Where in the call this value is found, with {@link Name#EACH} for an item or a computed key.
   * Null for a value that is computed.
   */
  default @Nullable Name origin() {
    Deque<String> keys = new ArrayDeque<>();
    Expr value = this;
    for (; value instanceof Apply node; value = node.foundIn()) {
      List<String> own =
          node.operator instanceof Operator.Field field
              ? field.keys()
              : node.is(Value.ENTRY) ? List.of(Name.EACH) : List.of();
      for (int i = own.size() - 1; i >= 0; i--) {
        keys.addFirst(own.get(i));
      }
    }
    return value instanceof Name name ? name.then(keys) : null;
  }

  /** Whether this value is found under, or passes on the text of, a name with the given root. */
  default boolean comesFrom(String root) {
    Expr value = this;
    while (value instanceof Apply node) {
      value = node.foundIn();
    }
    return (value != null && value.reads(root))
        || (this instanceof Apply && sources().anyMatch(it -> it.reads(root)));
  }

  /** Whether this is an inline list of which all items are literals. */
  default boolean isLiteralList() {
    return is(Value.LIST) && operands().stream().allMatch(Literal.class::isInstance);
  }

  static Expr not(Expr test) {
    return new Apply(Connective.NOT, List.of(test), test.position());
  }

  /** Joins tests with {@code and} or {@code or}. A single one stands for itself. */
  static Expr join(Connective connective, List<Expr> tests, Position position) {
    return tests.size() == 1 ? tests.get(0) : new Apply(connective, List.copyOf(tests), position);
  }

  /** A value written in the policy; null for {@code null}. */
  record Literal(@Nullable Object value, Position position) implements Expr {
    public static final Expr TRUE = new Literal(true, NOWHERE);
    public static final Expr FALSE = new Literal(false, NOWHERE);

    @Override
    public Shape shape() {
      return Shape.SCALAR;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Literal literal && Objects.equals(value, literal.value);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(value);
    }

    @Override
    public String toString() {
      return Messages.quote(String.valueOf(value));
    }
  }

  /**
   * A value of the call or its caller.
   *
   * @param root the part that the language defines, such as {@code principal.attributes}
   * @param keys the part that the policy's author chooses
   */
  record Name(String root, List<String> keys, Shape shape, Position position) implements Expr {
    public static final String PATH = "request.path";
    public static final String PATH_VARIABLE = "request.path.var";
    public static final String RESOURCE = "resource";
    public static final String COMMAND = "command";
    public static final String CLAIM = "principal.attributes";
    public static final String FACTOR = "principal.factors";
    public static final String ARGUMENTS = "arguments";
    public static final String HISTORY = "history";
    public static final String CONVERSATION = "conversation.id";

    /** In an {@linkplain Expr#origin origin}, the key that stands for any item or entry. */
    public static final String EACH = ObjectReader.EACH;

    public Name then(Collection<String> more) {
      return more.isEmpty()
          ? this
          : new Name(
              root, Stream.concat(keys.stream(), more.stream()).toList(), Shape.ANY, position);
    }

    /** The whole name, with dots. */
    public String text() {
      return keys.isEmpty() ? root : root + "." + String.join(".", keys);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Name name && root.equals(name.root) && keys.equals(name.keys);
    }

    @Override
    public int hashCode() {
      return root.hashCode() * 31 + keys.hashCode();
    }

    @Override
    public String toString() {
      return text();
    }
  }

  /** An operator and what it works on. */
  record Apply(Operator operator, List<Expr> operands, Position position) implements Expr {
    /** Definitions can make a short text stand for a huge tree, which no message spells out. */
    private String brief(int operand) {
      Expr node = operands.get(operand);
      return Messages.shorten(
          node instanceof Apply ? Objects.toString(node.origin(), "a value") : node.toString());
    }

    /** The value that this is, or is a part of; null if it is computed. */
    private @Nullable Expr foundIn() {
      if (operator instanceof Operator.Item item) {
        return item.origin();
      }
      if (operator instanceof Operator.Field || is(Value.ENTRY) || is(Value.ELVIS)) {
        return operands.get(0);
      }
      return is(Value.UNLESS_NULL) ? operands.get(1) : null;
    }

    @Override
    public Shape shape() {
      if (isPastLabel() || List.of("toolName").equals(pastField())) {
        return Shape.CASELESS;
      }
      if (!(operator instanceof Value value)) {
        boolean single =
            operator instanceof Operator.Test
                || operator instanceof Operator.Arithmetic
                || operator instanceof Operator.Fill;
        return single ? Shape.SCALAR : Shape.ANY;
      }
      Shape first = operands.isEmpty() ? Shape.ANY : operands.get(0).shape();
      return switch (value) {
        case LIST -> Shape.LIST;
        case ELVIS -> first == Shape.SCALAR ? Shape.ANY : first;
        case CHOICE, ENTRY -> Shape.ANY;
        case UNLESS_NULL -> operands.get(1).shape();
        case LOWER_CASE -> first.ignoresCase() ? first : Shape.SCALAR;
        case SIZE, NOW, DURATION -> Shape.SCALAR;
        case HOST -> Shape.CASELESS;
      };
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Apply node
          && operator.equals(node.operator)
          && operands.equals(node.operands);
    }

    @Override
    public int hashCode() {
      return operator.hashCode() * 31 + operands.hashCode();
    }

    @Override
    public String toString() {

      if (operator instanceof Value value) {
        return switch (value) {
          case LIST -> "an inline list";
          case ELVIS -> brief(0) + " ?: " + brief(1);
          case CHOICE -> "a choice";
          case LOWER_CASE -> operands.get(0).toString();
          case SIZE -> operands.get(0) + ".size()";
          case HOST -> "host(" + operands.get(0) + ")";
          case NOW -> "now()";
          case DURATION -> "duration(" + operands.get(0) + ")";
          case ENTRY -> brief(0) + "[" + brief(1) + "]";
          case UNLESS_NULL -> operands.get(operands.get(1).origin() == null ? 0 : 1).toString();
        };
      }
      if (operator instanceof Operator.Item item) {
        return item.variable();
      }
      if (operator instanceof Operator.Field field) {
        return operands.get(0) + "." + String.join(".", field.keys());
      }
      if (operator instanceof Operator.CustomFunction function) {
        return function.name() + "()";
      }
      if (operator instanceof Operator.Withheld) {
        return operands.get(0).toString();
      }
      return operator instanceof Operator.Test
          ? "a comparison's result"
          : operator instanceof Operator.Fill ? "a template" : "a calculation";
    }
  }
}
