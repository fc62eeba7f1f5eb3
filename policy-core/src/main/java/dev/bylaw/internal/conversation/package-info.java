/** What tool calls read of their conversation and of their limits, and what they add to them. */
@NullMarked
package dev.bylaw.internal.conversation;

import org.jspecify.annotations.NullMarked;
