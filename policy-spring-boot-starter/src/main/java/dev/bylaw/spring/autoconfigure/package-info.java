/** Wires the engine and its guards into a Spring Boot application. */
@NullMarked
package dev.bylaw.spring.autoconfigure;

import org.jspecify.annotations.NullMarked;
