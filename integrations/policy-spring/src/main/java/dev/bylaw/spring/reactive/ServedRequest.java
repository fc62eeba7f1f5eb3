package dev.bylaw.spring.reactive;

import dev.bylaw.Request;

/** The HTTP request that a subscriber serves. Reactor's context holds it under this class. */
@FunctionalInterface
public interface ServedRequest {

  /** The request as it was last dispatched. */
  Request current();
}
