/** Wires the engine and its guards into a Spring Boot application. */
@NullMarked
package dev.bylaw.spring.internal.autoconfigure;

import org.jspecify.annotations.NullMarked;
