package dev.bylaw.spring.audit;

import static dev.bylaw.suite.CaseWriter.MASK;

import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What is left of a record's room for the values that a caller chooses. As a writer, it takes one
 * value's JSON, and stops the writing once that is too long, so that a huge value costs no more
 * than a large one.
 */
final class Room extends Writer {
  static final int CHARACTERS = 32 * 1024;

  private final StringBuilder value = new StringBuilder();
  private final JsonMapper json;
  private int left = CHARACTERS;

  Room(JsonMapper json) {
    this.json = json;
  }

  /** Takes room for so many characters, if there is that much. */
  boolean take(int characters) {
    boolean fits = characters <= left;
    left -= fits ? characters : 0;
    return fits;
  }

  /** Returns a value as JSON and takes its room; a mask if it does not fit or cannot be written. */
  JsonNode read(@Nullable Object of) {
    if (of instanceof String text) {
      return json.stringNode(take(Math.min(text.length(), Secrets.MAX_TEXT)) ? text : MASK);
    }
    value.setLength(0);
    try {
      // Through text, since only a generator limits the depth of an object that refers to itself.
      json.writeValue(this, of);
    } catch (JacksonException e) {
      // The attempt has a price too, or many such values would each be written up to the limit.
      left -= Math.min(left, value.length() / 8);
      return json.stringNode(MASK);
    }
    try {
      return take(value.length()) ? json.readTree(value.toString()) : json.stringNode(MASK);
    } catch (JacksonException tooLongANumber) {
      return json.stringNode(MASK);
    }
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
