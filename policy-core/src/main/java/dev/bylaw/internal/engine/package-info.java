/** Puts each call to the plan of its kind. */
@NullMarked
package dev.bylaw.internal.engine;

import org.jspecify.annotations.NullMarked;
