/** Puts the policies between a chat model and its tools. */
@NullMarked
package dev.bylaw.spring.ai.chat;

import org.jspecify.annotations.NullMarked;
