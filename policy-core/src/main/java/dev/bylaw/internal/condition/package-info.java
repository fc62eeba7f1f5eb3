/**
 * The condition tree, into which both structured conditions and expressions are compiled, and its
 * evaluation. Nodes are immutable; all that one decision knows is in its {@link
 * dev.bylaw.internal.condition.DecisionState}.
 */
@NullMarked
package dev.bylaw.internal.condition;

import org.jspecify.annotations.NullMarked;
