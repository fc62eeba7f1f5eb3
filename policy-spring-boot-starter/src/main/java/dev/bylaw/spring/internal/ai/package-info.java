/** Puts the policies between a chat model and its tools. */
@NullMarked
package dev.bylaw.spring.internal.ai;

import org.jspecify.annotations.NullMarked;
