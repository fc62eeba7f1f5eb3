package dev.bylaw.spring.call;

/** A value of a call cannot be shown to an approver or bound to an approval. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes the argument's name, and the rest of a sentence about it. */
  public UnreadableException(String name, String problem) {
    super("'" + name + "' " + problem);
  }
}
