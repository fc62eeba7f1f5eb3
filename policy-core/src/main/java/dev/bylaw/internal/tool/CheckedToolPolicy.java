package dev.bylaw.internal.tool;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.model.ToolPolicy;
import java.util.List;
import java.util.stream.Stream;

/** A tool policy that is known to work, apart from what it says of other policies. */
public final class CheckedToolPolicy {
  /** The levels, from the most specific. */
  enum Tier {
    AGENT,
    CHANNEL,
    GLOBAL
  }

  record Violation(String policyId, ToolPolicy.Violation description, CheckedCondition condition)
      implements Clause {
    @Override
    public String id() {
      return description.id();
    }

    @Override
    public ToolPolicy.Severity effect() {
      return description.severity();
    }
  }

  private final ToolPolicy description;

  /** With its limits. */
  final List<CheckedRule> rules;

  final List<Violation> violations;
  final List<Lift> overrides;

  CheckedToolPolicy(
      ToolPolicy description,
      List<CheckedRule> rules,
      List<Violation> violations,
      List<Lift> overrides) {
    this.description = description;
    this.rules = rules;
    this.violations = violations;
    this.overrides = overrides;
  }

  public ToolPolicy description() {
    return description;
  }

  static boolean keepsConversations(List<CheckedRule> rules, List<Violation> violations) {
    return rules.stream()
            .map(CheckedRule::terms)
            .anyMatch(it -> it.limit() != null || it.remembered() != null)
        || trees(rules, violations)
            .flatMap(tree -> tree.nodes().stream())
            .anyMatch(node -> node.reads(Expr.Name.HISTORY));
  }

  /** Every expression that its calls may evaluate. */
  Stream<Expr> trees() {
    return trees(rules, violations);
  }

  private static Stream<Expr> trees(List<CheckedRule> rules, List<Violation> violations) {
    return Stream.concat(
        Stream.<Clause>concat(rules.stream(), violations.stream()).map(it -> it.condition().tree()),
        rules.stream().flatMap(it -> Stream.ofNullable(it.terms().limit())).flatMap(Limit::values));
  }

  Tier tier() {
    if (!description.agents().isEmpty()) {
      return Tier.AGENT;
    }
    return description.channels().isEmpty() ? Tier.GLOBAL : Tier.CHANNEL;
  }
}
