/**
 * The first stage: text becomes a tree of {@link dev.bylaw.internal.syntax.Node}s with positions.
 */
@NullMarked
package dev.bylaw.internal.syntax;

import org.jspecify.annotations.NullMarked;
