/** Puts changed policy files in force while the application runs. */
@NullMarked
package dev.bylaw.spring.internal.reload;

import org.jspecify.annotations.NullMarked;
