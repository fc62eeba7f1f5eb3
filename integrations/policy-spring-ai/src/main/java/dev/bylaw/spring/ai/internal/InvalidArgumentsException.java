package dev.bylaw.spring.ai.internal;

/**
 * A tool could read these arguments differently from the policies. The message says nothing of any
 * rule and quotes no value, so it is fit for the model and the audit log.
 */
final class InvalidArgumentsException extends RuntimeException {
  private static final long serialVersionUID = 1;

  InvalidArgumentsException(String problem) {
    super("Invalid arguments: " + problem, null, false, false);
  }
}
