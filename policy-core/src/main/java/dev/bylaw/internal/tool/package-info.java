/** Tool policies: read and checked, indexed by level, and run to decide tool calls. */
@NullMarked
package dev.bylaw.internal.tool;

import org.jspecify.annotations.NullMarked;
