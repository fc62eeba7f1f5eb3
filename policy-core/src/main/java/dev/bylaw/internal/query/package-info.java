/** Turns statements into filters. */
@NullMarked
package dev.bylaw.internal.query;

import org.jspecify.annotations.NullMarked;
