/**
 * A slow, obvious evaluator of the policy language, and the tests that hold the engine to it.
 *
 * <p>The model shares no code with the engine. Policies are generated as records, which the model
 * evaluates directly and the engine loads from their text. {@code -Dbylaw.cases=1000000} runs more
 * cases, and {@code -Dbylaw.seed=N} starts from another seed, such as one that a failure printed.
 */
@NullMarked
package dev.bylaw.reference;

import org.jspecify.annotations.NullMarked;
