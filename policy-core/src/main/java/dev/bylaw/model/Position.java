package dev.bylaw.model;

/** A place in a policy's source. Line and column count from 1, and are 0 where there is none. */
public record Position(String source, int line, int column) {

  /** Returns {@code source:line:column}, or the source alone. */
  @Override
  public String toString() {
    return line == 0 ? source : source + ":" + line + ":" + column;
  }
}
