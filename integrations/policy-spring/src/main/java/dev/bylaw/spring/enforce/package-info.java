/**
 * The one path from a guard to the engine: who is calling, the decision, its audit record, and the
 * refusal.
 */
@NullMarked
package dev.bylaw.spring.enforce;

import org.jspecify.annotations.NullMarked;
