/** Where the history of conversations, and the totals of limits, are kept. */
@NullMarked
package dev.bylaw.conversation;

import org.jspecify.annotations.NullMarked;
