/** How a framework tells the loader what its configuration says of policies. */
@NullMarked
package dev.bylaw.load.spi;

import org.jspecify.annotations.NullMarked;
