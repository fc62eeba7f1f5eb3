package dev.bylaw.spring.ai.internal;

import java.util.Objects;

/**
 * A call could not be decided, and its tool has not run. The usual cause is the application's own
 * lookup of a resource, so guards report it as they would a failure of the tool.
 */
public final class CheckFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CheckFailedException(RuntimeException cause) {
    super(Objects.requireNonNullElse(cause.getMessage(), "The call failed"), cause);
  }
}
