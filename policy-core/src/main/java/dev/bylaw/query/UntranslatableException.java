package dev.bylaw.query;

/** A statement says something that no query can. The message names the statement and the cause. */
public final class UntranslatableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception. */
  public UntranslatableException(String message) {
    super(message);
  }
}
