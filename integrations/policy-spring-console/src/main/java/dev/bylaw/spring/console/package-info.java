/** The console: approvals, recent decisions, trying a call, and who can reach what. */
@NullMarked
package dev.bylaw.spring.console;

import org.jspecify.annotations.NullMarked;
