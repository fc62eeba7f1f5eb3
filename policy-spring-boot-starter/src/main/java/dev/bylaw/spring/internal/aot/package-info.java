/** Ahead-of-time processing: hints for a native image, and a check that a start fits its build. */
@NullMarked
package dev.bylaw.spring.internal.aot;

import org.jspecify.annotations.NullMarked;
