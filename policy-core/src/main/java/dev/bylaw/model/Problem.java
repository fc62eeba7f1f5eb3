package dev.bylaw.model;

/** An error or warning, with its place. The message names the cause and the likely fix. */
public record Problem(Position position, String message) {

  /** Returns {@code source:line:column: message}. */
  @Override
  public String toString() {
    return position + ": " + message;
  }
}
