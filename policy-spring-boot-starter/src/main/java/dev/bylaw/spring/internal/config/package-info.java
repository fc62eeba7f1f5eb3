/** Finds the application's policies and its database in its environment and beans. */
@NullMarked
package dev.bylaw.spring.internal.config;

import org.jspecify.annotations.NullMarked;
