package dev.bylaw.internal.tool;

import dev.bylaw.internal.condition.CheckedCondition;

/** A rule or a violation. */
sealed interface Clause permits CheckedRule, CheckedToolPolicy.Violation {
  String policyId();

  String id();

  /** Its action or severity. */
  Enum<?> effect();

  CheckedCondition condition();
}
