/** Enforces {@code @PolicyCheck}, on Spring AOP. */
@NullMarked
package dev.bylaw.spring.method;

import org.jspecify.annotations.NullMarked;
