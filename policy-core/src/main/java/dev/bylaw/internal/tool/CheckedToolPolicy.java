package dev.bylaw.internal.tool;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.model.ToolPolicy;
import java.util.List;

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
  final List<CheckedRule> rules;
  final List<Violation> violations;
  final List<Node> overrides;

  CheckedToolPolicy(
      ToolPolicy description,
      List<CheckedRule> rules,
      List<Violation> violations,
      List<Node> overrides) {
    this.description = description;
    this.rules = rules;
    this.violations = violations;
    this.overrides = overrides;
  }

  public ToolPolicy description() {
    return description;
  }

  Tier tier() {
    if (!description.agents().isEmpty()) {
      return Tier.AGENT;
    }
    return description.channels().isEmpty() ? Tier.GLOBAL : Tier.CHANNEL;
  }
}
