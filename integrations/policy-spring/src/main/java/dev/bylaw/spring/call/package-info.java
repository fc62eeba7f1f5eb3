/** Tells when two tool calls are the same call, and what a person is shown of one. */
@NullMarked
package dev.bylaw.spring.call;

import org.jspecify.annotations.NullMarked;
