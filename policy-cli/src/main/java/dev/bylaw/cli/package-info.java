/** The {@code bylaw} command. It exits 0 when all is well, 1 on findings, and 2 on wrong usage. */
@NullMarked
package dev.bylaw.cli;

import org.jspecify.annotations.NullMarked;
