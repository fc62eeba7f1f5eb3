/** Turns files, configuration and Java builders into a {@link dev.bylaw.PolicyEngine}. */
@NullMarked
package dev.bylaw.load;

import org.jspecify.annotations.NullMarked;
