/** Runs suites as JUnit tests, against an application's policies. */
@NullMarked
package dev.bylaw.spring.test;

import org.jspecify.annotations.NullMarked;
