package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Selector.Kind;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.path.CanonicalPath;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a call must have for a condition not to be false: an equality, an item or a role,
 * however it is spelt. What is not understood requires nothing.
 */
final class Requirements {
  private static final int MOST = 8;
  private static final Set<Operator> PURE =
      Set.of(Value.LOWER_CASE, Value.ELVIS, Value.UNLESS_NULL, Value.ENTRY, Value.HOST, Value.LIST);

  /**
   * A test that is true if the selector yields one of the keys, and false if it yields another.
   *
   * @param conjunct the bit of that part of the condition's outer {@code and} which this is; 0 if
   *     it is only implied by one
   */
  record Requirement(Selector selector, Set<String> keys, long conjunct) {}

  private Requirements() {}

  /** The parts of an outer {@code and}, or else the condition itself. */
  static List<Expr> conjuncts(Expr test) {
    return test.is(Connective.AND)
        ? test.operands().stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(test);
  }

  /**
   * Returns alternatives. The conjunction is false if each of them has a requirement that fails.
   *
   * @param own whether a requirement may stand for its part, so that the part is not evaluated
   * @param barrier a node whose evaluation matters even if a later part is false
   * @param splits whether there may be several alternatives
   */
  static List<List<Requirement>> of(
      List<Expr> parts, boolean own, Predicate<Expr> barrier, boolean splits) {
    List<Requirement> common = new ArrayList<>();
    List<List<Requirement>> choice = List.of();
    for (int i = 0; i < parts.size() && common.size() < MOST; i++) {
      Expr part = parts.get(i);
      if (part.nodes().stream().anyMatch(barrier)) {
        break;
      }
      Requirement exact = exactly(part, true);
      if (exact != null) {
        common.add(new Requirement(exact.selector, exact.keys, own && i < Long.SIZE ? 1L << i : 0));
        continue;
      }
      common.addAll(implied(part, true));
      if (splits && choice.isEmpty() && part.is(Connective.OR)) {
        List<List<Requirement>> each = alternatives(part).map(it -> implied(it, true)).toList();
        choice = each.contains(List.<Requirement>of()) ? choice : each;
      }
    }
    return (choice.isEmpty() ? List.of(List.<Requirement>of()) : choice)
        .stream()
            .map(one -> Stream.concat(common.stream(), one.stream()).limit(MOST).toList())
            .toList();
  }

  private static Stream<Expr> alternatives(Expr test) {
    return test.is(Connective.OR)
        ? test.operands().stream().flatMap(Requirements::alternatives)
        : Stream.of(test);
  }

  /** What must hold if the test, or else its negation, is not to be false. */
  private static List<Requirement> implied(Expr test, boolean positive) {
    if (test.is(Connective.NOT)) {
      return implied(test.operands().get(0), !positive);
    }
    if (test.is(positive ? Connective.AND : Connective.OR)) {
      return test.operands().stream().flatMap(part -> implied(part, positive).stream()).toList();
    }
    Requirement exact = exactly(test, positive);
    return exact == null ? List.of() : List.of(exact);
  }

  /** The one requirement that says the same as the test, or as its negation; null if none does. */
  private static @Nullable Requirement exactly(Expr test, boolean positive) {
    if (!(test instanceof Expr.Apply node)) {
      return null;
    }
    List<Expr> operands = node.operands();
    if (test.is(Connective.NOT)) {
      return exactly(operands.get(0), !positive);
    }
    if (test.is(positive ? Connective.OR : Connective.AND)) {
      return union(operands, positive);
    }
    if (!positive || operands.isEmpty()) {
      return null;
    }
    Expr first = operands.get(0);
    if (test.is(Operator.Caller.HAS_ROLE) || test.is(Operator.Caller.HAS_AUTHORITY)) {
      Selector caller =
          Selector.ofCaller(test.is(Operator.Caller.HAS_ROLE) ? Kind.ROLES : Kind.AUTHORITIES);
      String name = first.literalText();
      return name == null ? null : new Requirement(caller, Set.of(name), 0);
    }
    if (test.is(Operator.Content.CONTAINS_ANY) && operands.get(1).is(Value.LIST)) {
      return literals(Kind.ITEMS, first, operands.get(1).operands(), false);
    }
    if (!(node.operator() instanceof Operator.Comparison comparison)) {
      return null;
    }
    List<Expr> others = operands.subList(1, operands.size());
    return switch (comparison.relation()) {
      case EQUALS, IN -> literals(Kind.VALUE, first, others, comparison.ignoreCase());
      case CONTAINS, CONTAINS_ITEM -> literals(Kind.ITEMS, first, others, comparison.ignoreCase());
      case STARTS_WITH, ENDS_WITH -> null;
    };
  }

  private static @Nullable Requirement union(List<Expr> tests, boolean positive) {
    Selector selector = null;
    Set<String> keys = new HashSet<>();
    for (Expr test : tests) {
      Requirement one = exactly(test, positive);
      if (one == null || (selector != null && !selector.equals(one.selector))) {
        return null;
      }
      selector = one.selector;
      keys.addAll(one.keys);
    }
    return selector == null ? null : new Requirement(selector, keys, 0);
  }

  private static @Nullable Requirement literals(
      Kind kind, Expr subject, List<Expr> literals, boolean ignoreCase) {
    boolean mayBeList = subject.shape() == Shape.ANY || subject.shape() == Shape.LIST;
    if (literals.isEmpty() || !isReadable(subject) || (kind == Kind.ITEMS && !mayBeList)) {
      return null;
    }
    boolean quoted = literals.get(0).literalText() != null;
    boolean fold = quoted && (ignoreCase || subject.shape().ignoresCase());
    Set<String> keys = new HashSet<>();
    for (Expr literal : literals) {
      String key = quoted ? literal.literalText() : integerOf(literal);
      if (key == null || (key.isEmpty() && kind == Kind.ITEMS)) {
        return null;
      }
      keys.add(fold ? CanonicalPath.foldCase(key) : key);
    }
    Form form =
        Stream.of(Form.INTEGER, Form.UNIQUE_ID)
            .filter(it -> keys.stream().allMatch(key -> it.keyOf(key) != null))
            .findFirst()
            .orElse(Form.TEXT);
    return new Requirement(new Selector(kind, subject, form, quoted, fold), keys, 0);
  }

  private static @Nullable String integerOf(Expr node) {
    Number number =
        node instanceof Expr.Literal literal && literal.value() instanceof Number it
            ? Values.number(it)
            : null;
    BigDecimal exact = number == null ? null : Values.decimal(number).stripTrailingZeros();
    boolean whole =
        exact != null && exact.scale() <= 0 && (long) exact.precision() - exact.scale() < 30;
    return exact != null && whole ? exact.toPlainString() : null;
  }

  /**
   * Whether a value can be read before any statement is chosen, and without effects. A path and its
   * variables depend on the statement; other text of a request is checked for other spellings only
   * where it is compared as it is.
   */
  private static boolean isReadable(Expr subject) {
    Predicate<Expr> pure =
        node ->
            node instanceof Expr.Apply it
                ? PURE.contains(it.operator()) || it.operator() instanceof Operator.Field
                : !node.reads(Expr.Name.PATH) && !node.reads(Expr.Name.PATH_VARIABLE);
    return subject.nodes().stream().allMatch(pure)
        && !(subject instanceof Expr.Literal || subject.is(Value.LIST))
        && (subject instanceof Expr.Name || !Names.mayBeRespelt(subject));
  }
}
