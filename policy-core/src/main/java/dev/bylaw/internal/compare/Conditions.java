package dev.bylaw.internal.compare;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.compare.Atom.Words;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Planner;
import dev.bylaw.internal.condition.Times;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Caller;
import dev.bylaw.internal.expr.Operator.Comparison;
import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.expr.Operator.Order;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Shape;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * Turns one condition into formulas, for being true and for being false. Tests of one value against
 * literals share a variable. Any other test is free, and the same only as one that is spelt alike.
 *
 * @param scope what the condition's names mean where it stands
 * @param hidden whether no message may quote the condition
 */
record Conditions(Atoms atoms, Scope scope, boolean hidden) {
  /** What gives meaning to the parts of a condition that do not stand for themselves. */
  interface Scope {
    /** What tells a test from one that is spelt alike, but means something else here. */
    String qualify(Expr test, boolean truth);

    /** Where the path has this variable; negative if that is no single segment. */
    default int segmentOf(String variable) {
      return -1;
    }

    /** The same for the keys of atoms: equal only where the variable has the same value. */
    default String keyOf(String variable) {
      return variable;
    }

    default DecisionState.@Nullable Variables variables() {
      return null;
    }

    /** Where a test of what only this scope knows comes to this; null for any other test. */
    default @Nullable Formula ownFormula(Expr test, boolean truth) {
      return null;
    }
  }

  static final ExprText AS_WRITTEN = new ExprText(name -> name);

  private static final Set<List<String>> ALWAYS_TEXT =
      Set.of(Draft.ID, Draft.TENANT, Draft.ACTION, Draft.METHOD, Draft.SENDER);

  /** How one value stands to another. */
  private enum Standing {
    BELOW,
    LEVEL,
    ABOVE,
    NEITHER
  }

  /** Where the condition comes to this, as long as its limiters have permits. */
  Formula is(Expr test, boolean truth) {
    if (test.isLimiter() || test.equals(Expr.Literal.TRUE) || test.equals(Expr.Literal.FALSE)) {
      return Formula.of(test.equals(Expr.Literal.FALSE) != truth);
    }
    List<Expr> operands = test.operands();
    if (test.is(Connective.NOT)) {
      return is(operands.getFirst(), !truth);
    }
    if (test.is(Connective.AND) || test.is(Connective.OR)) {
      return Formula.join(
          test.is(Connective.AND) == truth, operands.stream().map(it -> is(it, truth)).toList());
    }
    if (test instanceof Expr.Apply(Comparison(Relation relation, boolean fold), var _, var _)
        && relation == Relation.IN
        && operands.stream()
            .skip(1)
            .allMatch(it -> it instanceof Expr.Literal(Object value, var _) && value != null)) {
      Function<Expr, Expr> equal =
          item ->
              new Expr.Apply(
                  new Comparison(Relation.EQUALS, fold),
                  List.of(operands.getFirst(), item),
                  test.position());
      return Formula.join(
          !truth, operands.stream().skip(1).map(equal).map(it -> is(it, truth)).toList());
    }
    if (test.is(Caller.AUTHENTICATED) || test.reads("principal.authenticated")) {
      return truth ? atoms.signedIn : atoms.signedIn.not();
    }
    Formula own = scope.ownFormula(test, truth);
    if (own != null) {
      return own;
    }
    Atom atom = atomOf(test, truth);
    atom.hidden |= hidden;
    atom.variable.hidden |= hidden;
    Formula formula = atom.is(Truth.of(truth));
    boolean respelt =
        !truth
            && isSampled(test)
            && test.is(new Comparison(Relation.EQUALS, isFolded(test)))
            && Names.mayBeRespelt(operands.getFirst());
    return respelt ? Formula.all(formula, isPlain(atom)) : formula;
  }

  private static boolean isFolded(Expr test) {
    return test instanceof Expr.Apply(Comparison it, var _, var _) && it.ignoreCase();
  }

  /**
   * A request's text may read as any set of literals at once, as {@code 6,7} does, and there are
   * too many such sets to sample. So each equality may be in doubt, unless the text is a literal.
   */
  private Formula isPlain(Atom equality) {
    Variable variable = equality.variable;
    if (variable == atoms.textVariable(Draft.METHOD)) {
      return Formula.of(true);
    }
    Atom.Proposals none = (_, _) -> Stream.empty();
    Atom literal =
        atoms.atom(
            variable,
            () ->
                new Atom(
                    variable,
                    it -> Truth.of(variable.isComparedWith(it)),
                    null,
                    none,
                    Words.UNSAID));
    Atom doubt = atoms.atom(equality, () -> Atom.free(Atom.TWO_TRUTHS, null, none, Words.UNSAID));
    return Formula.any(doubt.is(Truth.FALSE), literal.is(Truth.TRUE));
  }

  private Atom atomOf(Expr test, boolean truth) {
    String name = test.operands().isEmpty() ? null : test.operands().getLast().literalText();
    boolean contains = test.is(new Comparison(Relation.CONTAINS, false));
    if (name != null
        && (test.is(Caller.HAS_ROLE)
            || (contains && test.operands().getFirst().reads("principal.roles")))) {
      return atoms.role(name);
    }
    if (name != null && test.is(Caller.HAS_AUTHORITY)) {
      return atoms.authority(name);
    }
    return atoms.atom(
        keyOf(test) + scope.qualify(test, truth),
        () -> {
          atoms.readTime |=
              test.nodes().stream()
                  .anyMatch(it ->
                      it.is(Operator.Value.NOW)
                          || it instanceof Expr.Apply(Operator.TimeWindow _, var _, var _));
          Atom atom = isSampled(test) ? sampled(test) : isOrder(test) ? ordered(test) : free(test);
          boolean ofCaller =
              test.nodes().stream()
                  .anyMatch(it ->
                      it instanceof Expr.Name found
                          ? found.root().startsWith("principal.")
                          : it instanceof Expr.Apply(Caller _, var _, var _));
          return atom.forAnonymous(
              atoms.signedIn.not(), ofCaller ? atoms.probe.forAnonymous(test) : null);
        });
  }

  private String keyOf(Expr node) {
    return new ExprText(scope::keyOf).of(node);
  }

  private static boolean isOrder(Expr test) {
    return test instanceof Expr.Apply(Order _, List<Expr> sides, var _)
        && sides.stream().noneMatch(it -> it.shape() == Shape.RISK_LEVEL);
  }

  /** Whether a test is of one value against a literal, of a kind for which samples are complete. */
  private static boolean isSampled(Expr test) {
    if (!(test instanceof Expr.Apply(Operator.Test operator, List<Expr> operands, var _))) {
      return test.nodes().stream().noneMatch(Expr::isExtension);
    }
    if (operands.size() != 2
        || subjectOf(test) instanceof Expr.Literal
        || operands.stream().noneMatch(Expr.Literal.class::isInstance)
        || subjectOf(test).shape() == Shape.RISK_LEVEL) {
      return false;
    }
    Object literal = literalOf(test);
    return switch (operator) {
      case Order _ -> literal instanceof Number || literal instanceof Duration;
      case Comparison(Relation relation, var _) when relation == Relation.EQUALS ->
          !(literal instanceof String text && Times.looksLikeOne(text));
      case Comparison(Relation relation, var _) ->
          isAffix(relation)
              && operands.get(1).literalText() != null
              && !Names.mayBeRespelt(operands.getFirst());
      default -> false;
    };
  }

  private static boolean isAffix(Relation relation) {
    return relation == Relation.STARTS_WITH || relation == Relation.ENDS_WITH;
  }

  private static Expr subjectOf(Expr test) {
    if (!(test instanceof Expr.Apply(Operator.Test _, List<Expr> operands, var _))) {
      return test;
    }
    return operands.get(operands.getFirst() instanceof Expr.Literal ? 1 : 0);
  }

  private static @Nullable Object literalOf(Expr test) {
    if (!(test instanceof Expr.Apply(Operator.Test _, List<Expr> operands, var _))) {
      return true;
    }
    return ((Expr.Literal) operands.get(operands.getFirst() instanceof Expr.Literal ? 0 : 1))
        .value();
  }

  private Atom sampled(Expr test) {
    Expr subject = subjectOf(test);
    Relation affix =
        test instanceof Expr.Apply(Comparison it, var _, var _) && isAffix(it.relation())
            ? it.relation()
            : null;
    List<String> slot = List.of(keyOf(subject));
    Variable variable =
        affix == null && ALWAYS_TEXT.contains(slot)
            ? atoms.textVariable(slot)
            : atoms.variable(
                affix + " " + keyOf(subject) + scope.qualify(subject, false),
                literals ->
                    Stream.concat(
                            (affix == null
                                    ? Samples.ofAny(literals)
                                    : Samples.ofAffixes(literals, affix == Relation.STARTS_WITH))
                                .stream(),
                            Samples.lacking(subject).stream())
                        .toList());
    Optional.ofNullable(literalOf(test))
        .map(it -> isOrder(test) && !ALWAYS_TEXT.contains(slot) ? new Samples.Bound(it) : it)
        .ifPresent(variable::compareWith);
    Function<@Nullable Object, Truth> probe = atoms.probe.of(test, subject);
    return new Atom(
        variable,
        it -> probe.apply(it.equals(Samples.ABSENT) ? null : it),
        onCall(test),
        guesses(test),
        Wording.of(test, subject, literalOf(test)));
  }

  /** All tests of the order of the same two values share a variable. */
  private Atom ordered(Expr test) {
    List<String> sides =
        test.operands().stream().map(it -> keyOf(it) + scope.qualify(it, false)).toList();
    boolean swapped = sides.get(0).compareTo(sides.get(1)) > 0;
    Variable variable =
        atoms.variable("order " + new TreeSet<>(sides), _ -> List.of((Object[]) Standing.values()));
    Order order = (Order) ((Expr.Apply) test).operator();
    Function<Object, Truth> truth =
        sample -> {
          int sign = ((Standing) sample).compareTo(Standing.LEVEL);
          return sample == Standing.NEITHER
              ? Truth.UNDECIDED
              : Truth.of(order.holds(swapped ? -sign : sign));
        };
    return new Atom(
        variable, truth, onCall(test), guesses(test), Words.ofCondition(AS_WRITTEN.of(test)));
  }

  private Atom free(Expr test) {
    Words words = Words.ofCondition(AS_WRITTEN.of(test));
    if (test instanceof Expr.Apply(Operator.TenantKind kind, var _, var _)) {
      Variable tenant = atoms.textVariable(Draft.TENANT);
      List.of(PolicyPrincipal.DEFAULT_TENANT, PolicyPrincipal.PLATFORM_TENANT)
          .forEach(tenant::compareWith);
      return atoms.test(
          kind,
          Draft.TENANT,
          id -> kind == Operator.TenantKind.of(id.toString()),
          state -> state.principal().tenantId(),
          words);
    }
    if (test.is(Caller.FULLY_AUTHENTICATED)) {
      return Atom.free(
          Atom.TWO_TRUTHS,
          onCall(test),
          (draft, _) -> Stream.of(draft.with(Draft.FULLY, false)),
          words);
    }
    boolean decided = test instanceof Expr.Apply(Operator.TimeWindow _, var _, var _);
    return Atom.free(
        decided ? Atom.TWO_TRUTHS : Atom.THREE_TRUTHS, onCall(test), guesses(test), words);
  }

  private Guesses guesses(Expr test) {
    return new Guesses(test, scope::segmentOf);
  }

  /** An extension may be slow or have effects, so it runs only when the whole call is decided. */
  private @Nullable Condition onCall(Expr test) {
    if (test.nodes().stream().anyMatch(it -> it.isExtension() || it.reads(Expr.Name.HISTORY))) {
      return null;
    }
    Supplier<Condition> code = SingletonSupplier.of(() -> Planner.OF_CALLS.condition(test));
    return state -> {
      Optional.ofNullable(scope.variables()).ifPresent(state::setVariables);
      return code.get().test(state);
    };
  }
}
