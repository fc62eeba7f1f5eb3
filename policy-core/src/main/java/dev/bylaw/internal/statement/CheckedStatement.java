package dev.bylaw.internal.statement;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.model.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is known to work.
 *
 * @param outOfBounds whether the call is one on which its tenant has no say; null if it is
 *     configured
 */
public record CheckedStatement(
    Statement description,
    List<Target> targets,
    List<Target> except,
    CheckedCondition condition,
    @Nullable Condition outOfBounds) {

  public boolean denies() {
    return description.effect() == Statement.Effect.DENY;
  }
}
