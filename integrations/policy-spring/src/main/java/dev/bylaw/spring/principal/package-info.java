/** The default mapping from an {@code Authentication} to the caller that policies see. */
@NullMarked
package dev.bylaw.spring.principal;

import org.jspecify.annotations.NullMarked;
