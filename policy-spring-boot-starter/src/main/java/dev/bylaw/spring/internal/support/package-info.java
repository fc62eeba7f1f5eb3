/** Small parts that the stores share. */
@NullMarked
package dev.bylaw.spring.internal.support;

import org.jspecify.annotations.NullMarked;
