package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Expr.Literal;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Shape;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The inputs that one partial evaluation of a call does without, and those of them that it has met.
 * Limiters and extensions are always among them. What is known is read by the same code as in a
 * decision, so that the two cannot disagree.
 */
public final class Unknowns {
  /** Inputs that no condition can name. */
  public static final String TIME = "the time";

  public static final String LIMITER = "a limiter";
  public static final String EXTENSION = "an extension";

  /** Planning a node takes about as long as evaluating this many. */
  private static final int PLANNING = 16;

  final boolean bestCase;
  private final Predicate<String> unknown;
  private final Planner planner = new Planner(this);
  private final Set<String> met = new TreeSet<>();
  private int meetings;

  /** A policy's condition comes up again with each of its statements, and is planned once. */
  private final IdentityHashMap<Expr, Condition> plans = new IdentityHashMap<>();

  /**
   * Creates an instance.
   *
   * @param unknown is asked about names, with their keys, and about {@link #TIME}
   * @param bestCase whether what stays open is to come out in the caller's favour
   */
  public Unknowns(Predicate<String> unknown, boolean bestCase) {
    this.unknown = unknown;
    this.bestCase = bestCase;
  }

  /** The unknown inputs that a decision would have read, or might have. */
  public Set<String> met() {
    return met;
  }

  /** Tells whether a name is unknown, and if so notes that it was needed. */
  public boolean lacks(String name) {
    boolean lacking = unknown.test(name);
    if (lacking) {
      met.add(name);
    }
    return lacking;
  }

  /** Whether a pattern's holes are open, as they are if the path is a mere example of its kind. */
  public boolean mayFill(List<Operand> holes) {
    int before = meetings;
    holes.stream().map(hole -> hole.node).filter(this::include).forEach(this::meet);
    return meetings > before || unknown.test(Expr.Name.PATH);
  }

  boolean include(Expr node) {
    String input = inputOf(node);
    return input != null && (node.isLimiter() || node.isExtension() || unknown.test(input));
  }

  /** Stands in for a node that is {@linkplain #include included}. */
  Truth meet(Expr node) {
    meetings++;
    for (Expr part : node.nodes()) {
      if (include(part)) {
        met.add(Objects.requireNonNull(inputOf(part)));
      }
    }
    return Truth.UNDECIDED;
  }

  /** What the node itself reads, apart from its operands. */
  private static @Nullable String inputOf(Expr node) {
    if (!(node instanceof Expr.Apply apply)) {
      return node instanceof Expr.Name name ? name.text() : null;
    }
    if (apply.operator() instanceof Operator.Caller caller) {
      return switch (caller) {
        case AUTHENTICATED -> "principal.authenticated";
        case FULLY_AUTHENTICATED -> "principal.fullyAuthenticated";
        case HAS_ROLE -> "principal.roles";
        case HAS_AUTHORITY -> "principal.authorities";
      };
    }
    if (apply.operator() instanceof Operator.TenantKind) {
      return "tenantId";
    }
    if (apply.operator() instanceof Operator.Permitted) {
      // The statements that it asks read a resource, and mean another one by that name.
      return Expr.Name.RESOURCE;
    }
    return apply.operator() instanceof Operator.TimeWindow || node.is(Operator.Value.NOW)
        ? TIME
        : node.isLimiter() ? LIMITER : node.isExtension() ? EXTENSION : null;
  }

  /** The code for a tree: undecided unless its residual is true or false. */
  Condition plan(Expr tree) {
    return state -> {
      Expr residual = residual(tree, state);
      boolean settled = residual.equals(Literal.TRUE) || residual.equals(Literal.FALSE);
      return settled ? Truth.of(residual.equals(Literal.TRUE)) : Truth.UNDECIDED;
    };
  }

  Expr residual(Expr tree, DecisionState state) {
    return PartialEvaluator.residual(tree, test -> truthOf(test, state));
  }

  private @Nullable Truth truthOf(Expr test, DecisionState state) {
    if (test instanceof Expr.Apply node && node.operator() instanceof Operator.Connective) {
      return null;
    }
    state.spendOnNodes(PLANNING * test.nodes().size());
    int before = meetings;
    Truth truth = state.evaluate(plans.computeIfAbsent(test, planner::condition));
    return truth != Truth.UNDECIDED || meetings == before || comparesAbsent(test, state)
        ? truth
        : null;
  }

  /** An absent value compares with nothing but a literal, so what it is held against is moot. */
  private boolean comparesAbsent(Expr test, DecisionState state) {
    Operator operator = test instanceof Expr.Apply node ? node.operator() : null;
    int sides = operator instanceof Operator.Order ? 2 : 0;
    if (operator instanceof Operator.Comparison comparison) {
      sides = comparison.relation() == Operator.Relation.IN ? 1 : 2;
    }
    return test.operands().stream()
        .limit(sides)
        .filter(operand -> operand instanceof Expr.Name && operand.shape() != Shape.RISK_LEVEL)
        .anyMatch(name -> planner.operand(name).value(state) == null);
  }
}
