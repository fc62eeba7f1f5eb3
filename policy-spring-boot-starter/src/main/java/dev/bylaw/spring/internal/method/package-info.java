/** Enforces {@code @PolicyCheck}, on Spring AOP. */
@NullMarked
package dev.bylaw.spring.internal.method;

import org.jspecify.annotations.NullMarked;
