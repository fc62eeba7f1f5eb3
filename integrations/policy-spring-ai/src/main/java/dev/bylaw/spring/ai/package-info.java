/** Guards Spring AI clients and tools that the application builds by hand. */
@NullMarked
package dev.bylaw.spring.ai;

import org.jspecify.annotations.NullMarked;
