/** Checks conditions as written, structured or as expressions, and compiles them into one tree. */
@NullMarked
package dev.bylaw.internal.language;

import org.jspecify.annotations.NullMarked;
