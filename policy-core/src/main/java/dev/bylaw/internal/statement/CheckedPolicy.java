package dev.bylaw.internal.statement;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.model.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A policy of statements that is known to work. */
public final class CheckedPolicy {
  private final Policy description;
  public final CheckedCondition condition;
  public final List<CheckedStatement> statements;

  /** Whether the call is one that its own limiter may not refuse; null if nothing is. */
  final @Nullable Condition outOfBounds;

  CheckedPolicy(
      Policy description,
      CheckedCondition condition,
      List<CheckedStatement> statements,
      @Nullable Condition outOfBounds) {
    this.description = description;
    this.condition = condition;
    this.statements = statements;
    this.outOfBounds = outOfBounds;
  }

  public Policy description() {
    return description;
  }

  boolean isGlobal() {
    return description.type() == Policy.Type.GLOBAL;
  }
}
