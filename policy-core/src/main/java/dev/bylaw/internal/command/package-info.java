/** Shell commands as rules see them: what a line runs, and what restricts or grants it. */
@NullMarked
package dev.bylaw.internal.command;

import org.jspecify.annotations.NullMarked;
