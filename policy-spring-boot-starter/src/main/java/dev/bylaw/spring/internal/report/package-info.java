/** The start-up report, which holds the policies against the application. */
@NullMarked
package dev.bylaw.spring.internal.report;

import org.jspecify.annotations.NullMarked;
