package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Condition;
import dev.bylaw.model.ConditionSummary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled condition.
 *
 * @param summary null if no condition was written
 * @param observable whether evaluating it has effects, or may have: a limiter or an extension
 */
public record CheckedCondition(
    Condition condition, @Nullable ConditionSummary summary, boolean observable) {
  public static final CheckedCondition NONE = new CheckedCondition(Condition.ALWAYS, null, false);

  public boolean limited() {
    return summary != null && summary.limited();
  }

  /** The names that it reads at or under a root, such as {@code resource}. */
  public List<String> namesUnder(String root) {
    return summary == null
        ? List.of()
        : summary.names().stream()
            .filter(name -> name.equals(root) || name.startsWith(root + "."))
            .sorted()
            .toList();
  }
}
