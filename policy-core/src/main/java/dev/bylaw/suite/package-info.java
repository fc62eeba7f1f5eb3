/** Runs suites: YAML files of calls with the outcomes that they should have. */
@NullMarked
package dev.bylaw.suite;

import org.jspecify.annotations.NullMarked;
