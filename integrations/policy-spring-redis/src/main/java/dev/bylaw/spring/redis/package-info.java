/** Shares rate limiters' counts through Redis. */
@NullMarked
package dev.bylaw.spring.redis;

import org.jspecify.annotations.NullMarked;
