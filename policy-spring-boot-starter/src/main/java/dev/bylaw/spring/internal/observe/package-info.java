/** Metrics, spans, health details and the Actuator endpoint. */
@NullMarked
package dev.bylaw.spring.internal.observe;

import org.jspecify.annotations.NullMarked;
