package dev.bylaw.internal.condition;

import dev.bylaw.PolicyExtension;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Expr.Literal;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.regex.Regex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a checked tree to code. What the tree settles, such as whether letter case counts, is
 * settled here, and not on each call.
 */
public final class Planner {
  /** Plans the code that decides calls. */
  public static final Planner OF_CALLS = new Planner(null);

  /** The inputs that the code is to do without; null if it reads them all. */
  private final @Nullable Unknowns unknowns;

  /** The code for each test so far; null if none is shared. */
  private final @Nullable Map<Expr, Condition> planned;

  /** The nodes whose values are supplied, and not read. */
  private final Map<Expr, Operand.Reader> supplied;

  Planner(@Nullable Unknowns unknowns) {
    this(unknowns, null, Map.of());
  }

  private Planner(
      @Nullable Unknowns unknowns,
      @Nullable Map<Expr, Condition> planned,
      Map<Expr, Operand.Reader> supplied) {
    this.supplied = supplied;
    this.unknowns = unknowns;
    this.planned = planned;
  }

  /**
   * A planner for one load, on one thread. Equal tests get one piece of code, which keeps large
   * policy sets small and in the processor's cache.
   */
  public static Planner sharing() {
    return new Planner(null, new HashMap<>(), Map.of());
  }

  static Planner supplying(Map<Expr, Operand.Reader> supplied) {
    return new Planner(null, null, supplied);
  }

  public Condition condition(Expr node) {
    Condition code = planned == null ? null : planned.get(node);
    if (code == null) {
      code = plan(node);
      if (planned != null) {
        planned.put(node, code);
      }
    }
    return code;
  }

  private Condition plan(Expr node) {
    if (node instanceof Expr.Apply apply && apply.operator() instanceof Operator.Test test) {
      return unknowns != null && unknowns.include(node)
          ? state -> unknowns.meet(node)
          : test(test, node.operands());
    }
    if (node.equals(Literal.TRUE)) {
      return Condition.ALWAYS;
    }
    Operand operand = operand(node);
    return state -> {
      Object value = operand.value(state);
      return value instanceof Boolean flag
          ? Truth.of(flag)
          : operand.undecided(state, value, "true or false");
    };
  }

  public Operand operand(Expr node) {
    return new Operand(node, reader(node));
  }

  private Condition test(Operator.Test test, List<Expr> nodes) {
    if (test instanceof Connective connective) {
      List<Condition> parts = nodes.stream().map(this::condition).toList();
      return switch (connective) {
        case NOT -> Logic.not(parts.get(0));
        case AND -> Logic.allOf(parts);
        case OR -> Logic.anyOf(parts);
      };
    }
    if (test instanceof Operator.Quantifier quantifier) {
      Operand list = History.listFor(nodes.get(1), operand(nodes.get(0)));
      return Lists.quantified(quantifier, list, nodes.get(1), condition(nodes.get(1)));
    }
    List<Operand> operands = operands(nodes);
    if (test instanceof Operator.Content content) {
      return content(content, nodes, operands);
    }
    if (test instanceof Operator.Permitted permitted) {
      return Inquiry.permitted(permitted.action(), operands.get(0));
    }
    if (test instanceof Operator.Comparison comparison) {
      return comparison(comparison, nodes, operands);
    }
    if (test instanceof Operator.Order order) {
      return Comparisons.order(operands.get(0), order, operands.get(1));
    }
    if (test instanceof Operator.Matches matches) {
      Function<Boolean, Regex> regex = anyCase -> anyCase ? matches.inAnyCase() : matches.regex();
      return doubted(nodes, true, regex.andThen(it -> TextConditions.matches(operands.get(0), it)));
    }
    if (test instanceof Operator.MatchesPath path) {
      return doubted(nodes.subList(0, 1), true, fold -> TextConditions.path(path, fold, operands));
    }
    if (test instanceof Operator.IsUnder) {
      return Locators.isUnder(operands.get(0), operands.get(1));
    }
    if (test instanceof Operator.InNetwork range) {
      return Locators.inNetwork(operands.get(0), range);
    }
    if (test instanceof Operator.Caller caller) {
      return CallerConditions.of(caller, operands);
    }
    if (test instanceof Operator.TenantKind kind) {
      return CallerConditions.inTenant(kind);
    }
    if (test instanceof Operator.TimeWindow window) {
      return state -> Truth.of(window.contains(state.now()));
    }
    if (test instanceof Operator.RateLimit limit) {
      return new Limiter(limit, operands.isEmpty() ? null : operands.get(0));
    }
    Predicate<PolicyExtension.Context> matcher = ((Operator.CustomTest) test).matcher();
    return state -> Truth.of(matcher.test(new ExtensionContext(state)));
  }

  private Condition content(Operator.Content test, List<Expr> nodes, List<Operand> operands) {
    Operand subject = operands.get(0);
    boolean all = test == Operator.Content.CONTAINS_ALL;
    List<Expr> values =
        nodes.stream()
            .flatMap(it -> it.is(Operator.Value.LIST) ? it.operands().stream() : Stream.of(it))
            .toList();
    boolean fold = values.stream().anyMatch(value -> value.shape().ignoresCase());
    return switch (test) {
      case IS_EMPTY -> Lists.isEmpty(subject);
      case CONTAINS_KEY -> new Entries(subject, operands.get(1)).containsKey();
      case CONTAINS_ANY, CONTAINS_ALL ->
          doubted(
              values,
              true,
              anyCase -> Lists.overlap(subject, operands.get(1), all, fold || anyCase));
    };
  }

  private Condition comparison(
      Operator.Comparison comparison, List<Expr> nodes, List<Operand> operands) {
    Relation relation = comparison.relation();
    Operand subject = operands.get(0);
    List<Operand> others = operands.subList(1, operands.size());
    boolean whole =
        switch (relation) {
          case EQUALS, IN -> true;
          case CONTAINS, CONTAINS_ITEM -> subject.node.shape() != Shape.SCALAR;
          case STARTS_WITH, ENDS_WITH -> false;
        };
    return doubted(
        nodes,
        whole,
        anyCase -> {
          boolean fold = anyCase || comparison.ignoreCase() || subject.node.shape().ignoresCase();
          return switch (relation) {
            case EQUALS -> Comparisons.equal(subject, others.get(0), fold);
            case IN -> Comparisons.in(subject, others, fold);
            default -> TextConditions.search(subject, relation, others.get(0), fold);
          };
        });
  }

  /**
   * Adds {@link Doubt} to a test of values that a server may read in several ways.
   *
   * @param whole false for a search within text, which an application does not convert first
   * @param test builds the test: as written, or given true, without regard to letter case
   */
  private Condition doubted(List<Expr> nodes, boolean whole, Function<Boolean, Condition> test) {
    Stream<Expr.Name> sources = nodes.stream().flatMap(Expr::sources).distinct();
    List<Expr.Name> names = sources.filter(it -> Names.spellingOf(it).isInDoubt(whole)).toList();
    boolean readsPath = names.stream().anyMatch(name -> name.reads(Expr.Name.PATH));
    return names.isEmpty()
        ? test.apply(false)
        : new Doubt(test.apply(false), operands(names), readsPath ? test.apply(true) : null);
  }

  private Operand.@Nullable Reader reader(Expr node) {
    if (!supplied.isEmpty() && supplied.containsKey(node)) {
      return supplied.get(node);
    }
    if (unknowns != null && unknowns.include(node)) {
      return state -> Functions.valueOf(unknowns.meet(node));
    }
    if (!(node instanceof Expr.Apply apply)) {
      return node instanceof Expr.Name name ? Names.readerOf(name) : null;
    }
    Operator operator = apply.operator();
    List<Expr> nodes = apply.operands();
    if (operator instanceof Operator.Test) {
      Condition test = condition(node);
      return state -> Functions.valueOf(test.test(state));
    }
    if (operator instanceof Operator.Value value) {
      return switch (value) {
        case LIST ->
            node.isLiteralList() ? Functions.constants(nodes) : Functions.list(operands(nodes));
        case NOW -> DecisionState::now;
        case DURATION -> Times.duration(operand(nodes.get(0)));
        case ENTRY -> new Entries(operand(nodes.get(0)), operand(nodes.get(1))).entry();
        case UNLESS_NULL -> Functions.unlessNull(operand(nodes.get(0)), operand(nodes.get(1)));
        case ELVIS -> Functions.elvis(operand(nodes.get(0)), operand(nodes.get(1)));
        case CHOICE ->
            Functions.choice(condition(nodes.get(0)), operand(nodes.get(1)), operand(nodes.get(2)));
        case LOWER_CASE -> Functions.lowerCase(operand(nodes.get(0)));
        case SIZE -> Functions.size(operand(nodes.get(0)));
        case HOST -> Locators.host(operand(nodes.get(0)));
      };
    }
    if (operator instanceof Operator.Item item) {
      return Lists.item(item.variable());
    }
    if (operator instanceof Operator.Field field) {
      return nodes.get(0).isPastCall()
          ? History.field(operand(nodes.get(0)), field.keys())
          : new Lookup(operand(nodes.get(0)), field.keys());
    }
    if (operator instanceof Operator.Arithmetic arithmetic) {
      return Functions.arithmetic(operand(nodes.get(0)), arithmetic, operand(nodes.get(1)));
    }
    if (operator instanceof Operator.Fill fill) {
      return Functions.template(fill.template(), operands(nodes));
    }
    if (operator instanceof Operator.CustomFunction function) {
      return Functions.call(function.body(), operands(nodes));
    }
    String why = ((Operator.Withheld) operator).why();
    return state -> Functions.valueOf(state.undecided(why));
  }

  private List<Operand> operands(List<? extends Expr> nodes) {
    return nodes.stream().map(this::operand).toList();
  }
}
