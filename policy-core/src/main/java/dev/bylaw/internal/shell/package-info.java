/**
 * Finds the simple commands that a bash line runs, without running it. {@link
 * dev.bylaw.internal.shell.Script} is the entrance. Nothing here knows of policies.
 */
@NullMarked
package dev.bylaw.internal.shell;

import org.jspecify.annotations.NullMarked;
