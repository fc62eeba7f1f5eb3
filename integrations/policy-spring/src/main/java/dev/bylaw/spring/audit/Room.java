package dev.bylaw.spring.audit;

import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * What is left of a record's room for the values that a caller chooses. As a writer, it takes one
 * value's JSON, and stops the writing once that is too long, so that a huge value costs no more
 * than a large one.
 */
final class Room extends Writer {
  static final int CHARACTERS = 32 * 1024;

  private final StringBuilder value = new StringBuilder();
  private int left = CHARACTERS;

  /** Takes room for so many characters, if there is that much. */
  boolean take(int characters) {
    boolean fits = characters <= left;
    left -= fits ? characters : 0;
    return fits;
  }

  /**
   * Returns the JSON of a value and takes its room; null if it does not fit or cannot be written.
   */
  @Nullable String json(JsonMapper mapper, @Nullable Object of) {
    value.setLength(0);
    try {
      mapper.writeValue(this, of);
    } catch (JacksonException e) {
      // The attempt has a price too, or many such values would each be written up to the limit.
      left -= Math.min(left, value.length() / 8);
      return null;
    }
    return take(value.length()) ? value.toString() : null;
  }

  @Override
  public void write(char[] characters, int offset, int length) throws IOException {
    if (value.length() + length > left) {
      throw new IOException("The value is too long for the log");
    }
    value.append(characters, offset, length);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
