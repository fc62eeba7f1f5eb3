/** Shares rate limiters' counts through Redis. */
@NullMarked
package dev.bylaw.spring.internal.redis;

import org.jspecify.annotations.NullMarked;
