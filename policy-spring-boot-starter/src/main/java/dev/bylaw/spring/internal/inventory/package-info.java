/** Looks through a Boot application for its endpoints and tools. */
@NullMarked
package dev.bylaw.spring.internal.inventory;

import org.jspecify.annotations.NullMarked;
