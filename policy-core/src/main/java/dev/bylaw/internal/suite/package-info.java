/** Reads suites and single calls, and runs them. */
@NullMarked
package dev.bylaw.internal.suite;

import org.jspecify.annotations.NullMarked;
