/** Enforces the policies on WebFlux requests. */
@NullMarked
package dev.bylaw.spring.webflux;

import org.jspecify.annotations.NullMarked;
