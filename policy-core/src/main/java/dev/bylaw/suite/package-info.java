/** Calls as text: reads and writes them, and runs suites of them with their expected outcomes. */
@NullMarked
package dev.bylaw.suite;

import org.jspecify.annotations.NullMarked;
