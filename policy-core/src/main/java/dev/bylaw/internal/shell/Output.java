package dev.bylaw.internal.shell;

/** What a redirect opens for writing, from the least to the most. */
enum Output {
  NONE,
  /** A standard stream, by a name such as {@code /dev/stderr}. */
  STREAM,
  FILE;

  Output or(Output other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
