/** Holds Spring Cloud Gateway's routes to the path that the policies have decided. */
@NullMarked
package dev.bylaw.spring.gateway;

import org.jspecify.annotations.NullMarked;
