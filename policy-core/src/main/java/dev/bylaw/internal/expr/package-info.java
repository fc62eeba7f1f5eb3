/**
 * The expression tree, into which both structured conditions and expressions are read. It is
 * immutable and runs nothing: planning and analysis both start from it.
 */
@NullMarked
package dev.bylaw.internal.expr;

import org.jspecify.annotations.NullMarked;
