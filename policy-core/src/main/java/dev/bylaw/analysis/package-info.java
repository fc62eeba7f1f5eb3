/** Questions about policies that no single call answers. */
@NullMarked
package dev.bylaw.analysis;

import org.jspecify.annotations.NullMarked;
