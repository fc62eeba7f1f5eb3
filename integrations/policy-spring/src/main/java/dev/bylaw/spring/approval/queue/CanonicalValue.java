package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.approval.queue.ValueReader.Purpose;
import org.jspecify.annotations.Nullable;

/**
 * A value in the two forms that an approval needs. JSON alone will not do for the binding, as it
 * makes different values alike: it drops classes, fields without getters, and the difference
 * between a value and its text. So objects are read field by field, and what cannot be read whole
 * is refused.
 *
 * @param shown what the approver sees: nested maps, lists, strings, numbers and booleans
 * @param identity equal for equal values, whatever the order of their maps and sets, and never for
 *     different ones: every part is tagged with its type, and every text with its length
 */
record CanonicalValue(@Nullable Object shown, String identity) {
  static final int MAX_DEPTH = 32;
  static final int MAX_SIZE = 1 << 20;

  /** Each value that is shown takes about a hundred bytes, however short its text. */
  static final int MAX_VALUES_SHOWN = 100_000;

  /**
   * Reads a value.
   *
   * @param name what to call it in an error
   */
  static CanonicalValue of(String name, @Nullable Object value) {
    return read(Purpose.SHOW_FIELDS, name, value);
  }

  /** Returns a value's identity, without the cost and the limit of showing it. */
  static String identityOf(String name, @Nullable Object value) {
    return read(Purpose.BIND, name, value).identity();
  }

  /**
   * Returns what to show of a value: each object with the properties that policies read, beside its
   * fields. No digest may rest on those, as a getter need not answer the same twice.
   */
  static @Nullable Object asPoliciesRead(String name, @Nullable Object value) {
    try {
      return read(Purpose.SHOW_PROPERTIES, name, value).shown();
    } catch (RuntimeException e) {
      // A getter fails or leads to something that is no data. The fields still tell all.
      return of(name, value).shown();
    }
  }

  /**
   * Reads the value whole if it can, so that its identity does not depend on what happens to be
   * loaded. Entities may lead back to each other, or on through the whole database, and those are
   * read only as far as they are loaded.
   */
  private static CanonicalValue read(Purpose purpose, String name, @Nullable Object value) {
    try {
      return new ValueReader(purpose, false).read(name, value, 0);
    } catch (RuntimeException notWhole) {
      return new ValueReader(purpose, true).read(name, value, 0);
    }
  }

  /** The value cannot be shown to an approver or bound to an approval. */
  static final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnreadableException(String name, String problem) {
      super("'" + name + "' " + problem);
    }
  }
}
