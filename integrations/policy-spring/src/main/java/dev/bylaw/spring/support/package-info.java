/** Small parts that the stores share. */
@NullMarked
package dev.bylaw.spring.support;

import org.jspecify.annotations.NullMarked;
