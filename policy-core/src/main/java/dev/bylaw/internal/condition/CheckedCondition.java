package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Expr.Literal;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.ConditionSummary;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A condition that is known to work: its tree, and the code for it.
 *
 * @param summary null if no condition was written
 * @param observable whether evaluating it has effects, or may have: a limiter or an extension
 */
public record CheckedCondition(
    Expr tree, Condition code, @Nullable ConditionSummary summary, boolean observable) {
  public static final CheckedCondition NONE =
      new CheckedCondition(Literal.TRUE, Condition.ALWAYS, null, false);

  /**
   * Plans and describes a tree.
   *
   * @param secret whether a placeholder has put in what no cause may quote
   */
  public static CheckedCondition of(Expr tree, String text, boolean secret, Planner planner) {
    Set<ConditionSummary.Referral> referrals = new HashSet<>();
    Set<String> names = new HashSet<>();
    Set<String> roles = new HashSet<>();
    boolean limited = false;
    boolean extended = false;
    for (Expr node : tree.nodes()) {
      boolean named =
          !(node instanceof Expr.Apply apply) || apply.operator() instanceof Operator.Field;
      Expr.Name name = named ? node.origin() : null;
      if (name != null) {
        names.add(name.text());
      } else if (node instanceof Expr.Apply it
          && it.operator() instanceof Operator.Permitted asked) {
        String resource = Objects.toString(it.operands().get(0).origin(), null);
        referrals.add(new ConditionSummary.Referral(asked.action(), resource));
      } else if (node.is(Operator.Caller.HAS_ROLE)
          && node.operands().get(0) instanceof Literal role) {
        roles.add(String.valueOf(role.value()));
      }
      limited |= node.isLimiter();
      extended |= node.isExtension();
    }
    Condition code = planner.condition(tree);
    return new CheckedCondition(
        tree,
        secret ? Logic.secret(code) : code,
        new ConditionSummary(
            text, Set.copyOf(names), Set.copyOf(roles), Set.copyOf(referrals), limited),
        limited || extended);
  }

  public boolean isSecret() {
    return Logic.isSecret(code);
  }

  public boolean limited() {
    return summary != null && summary.limited();
  }

  /**
   * The rest of the condition, where some parts of its outer {@code and} are known to hold.
   *
   * @param conjuncts a bit for each such part, from the lowest
   */
  CheckedCondition without(long conjuncts) {
    List<Expr> rest = Logic.except(Requirements.conjuncts(tree), conjuncts);
    return new CheckedCondition(
        Expr.join(Operator.Connective.AND, rest, tree.position()),
        Logic.without(code, conjuncts),
        null,
        observable);
  }

  /** The names with this root that it reads. */
  public List<Expr.Name> namesOf(String root) {
    if (summary == null || summary.names().isEmpty()) {
      return List.of();
    }

    return tree.nodes().stream()
        .filter(node -> node.reads(root))
        .map(Expr.Name.class::cast)
        .distinct()
        .sorted(Comparator.comparing(Expr.Name::text))
        .toList();
  }

  /** Words for an explanation, which call the condition by the given name. */
  public String describe(String name, Truth truth, @Nullable String cause) {
    if (summary == null) {
      return "it covers the call, and has no condition";
    }
    String result =
        switch (truth) {
          case TRUE -> " holds";
          case FALSE -> " is false";
          case UNDECIDED -> " is undecided, as " + cause;
          case LIMITED -> " is past its rate limit";
        };
    return name + result + ": " + Messages.shorten(summary.text());
  }
}
