/** Statements: read and checked, indexed into a plan, and run to decide requests and actions. */
@NullMarked
package dev.bylaw.internal.statement;

import org.jspecify.annotations.NullMarked;
