/** The one path from a guard to its verdict: identify, evaluate, approve, charge and audit. */
@NullMarked
package dev.bylaw.spring.enforce;

import org.jspecify.annotations.NullMarked;
