package dev.bylaw.internal.shell;

/** Unwinds the parser from text that it cannot go on reading. It never leaves this package. */
final class Stop extends RuntimeException {

  private static final long serialVersionUID = 1L;

  Stop(String why) {
    super(why, null, false, false);
  }
}
