/** Small tools that depend on nothing else. */
@NullMarked
package dev.bylaw.internal.support;

import org.jspecify.annotations.NullMarked;
