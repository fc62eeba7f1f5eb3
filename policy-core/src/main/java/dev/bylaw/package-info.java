/**
 * What callers of the engine need: the {@link dev.bylaw.PolicyEngine}, the calls that it decides,
 * and its decisions. {@code dev.bylaw.load.PolicyLoader} creates an engine.
 */
@NullMarked
package dev.bylaw;

import org.jspecify.annotations.NullMarked;
