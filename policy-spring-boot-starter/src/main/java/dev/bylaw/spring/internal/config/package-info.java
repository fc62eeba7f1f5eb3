/** Reads policies from the application's configuration, and holds the loaded ones. */
@NullMarked
package dev.bylaw.spring.internal.config;

import org.jspecify.annotations.NullMarked;
