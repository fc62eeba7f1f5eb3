/** What the guards of servlet and WebFlux requests share: how to read a path, and how to answer. */
@NullMarked
package dev.bylaw.spring.http;

import org.jspecify.annotations.NullMarked;
