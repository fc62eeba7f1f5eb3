/** Finds the policies in files and configuration, and compiles them all into one engine. */
@NullMarked
package dev.bylaw.internal.compile;

import org.jspecify.annotations.NullMarked;
