/** Carries the caller through Reactor's context, and keeps what may block off event loops. */
@NullMarked
package dev.bylaw.spring.reactive;

import org.jspecify.annotations.NullMarked;
