package dev.bylaw.internal.statement;

import dev.bylaw.internal.language.CheckedCondition;
import dev.bylaw.model.Policy;
import java.util.List;

/** A policy of statements that is known to work. */
public final class CheckedPolicy {
  private final Policy description;
  final CheckedCondition condition;
  final List<CheckedStatement> statements;

  CheckedPolicy(Policy description, CheckedCondition condition, List<CheckedStatement> statements) {
    this.description = description;
    this.condition = condition;
    this.statements = statements;
  }

  public Policy description() {
    return description;
  }

  boolean isGlobal() {
    return description.type() == Policy.Type.GLOBAL;
  }
}
