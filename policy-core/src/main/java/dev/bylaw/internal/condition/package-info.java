/**
 * What a condition comes to. The {@link dev.bylaw.internal.condition.Planner} lowers its tree to
 * code, which reads one call through a {@link dev.bylaw.internal.condition.DecisionState}. The
 * {@link dev.bylaw.internal.condition.PartialEvaluator} answers where not all is known.
 */
@NullMarked
package dev.bylaw.internal.condition;

import org.jspecify.annotations.NullMarked;
