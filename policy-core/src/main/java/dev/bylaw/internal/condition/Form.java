package dev.bylaw.internal.condition;

import java.math.BigDecimal;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A kind of value that a hash table can compare: two values of one form are equal if their keys
 * are, and otherwise unequal. Neither is ever undecided.
 */
enum Form {
  TEXT {
    @Override
    @Nullable String keyOf(@Nullable Object value) {
      if (value instanceof String text) {
        return Times.looksLikeOne(text) ? null : text;
      }
      return value instanceof Enum<?> ? Values.text(value) : null;
    }
  },
  INTEGER {
    @Override
    @Nullable String keyOf(@Nullable Object value) {
      if (value instanceof String text) {
        return USUAL_INTEGER.matcher(text).matches() ? text : null;
      }
      boolean whole =
          value instanceof Long
              || value instanceof Integer
              || (value instanceof BigDecimal decimal && decimal.scale() == 0);
      return whole ? String.valueOf(value) : null;
    }
  },
  UNIQUE_ID {
    @Override
    @Nullable String keyOf(@Nullable Object value) {
      if (value instanceof String text) {
        return USUAL_UUID.matcher(text).matches() ? text : null;
      }
      return value instanceof UUID ? value.toString() : null;
    }
  };

  private static final Pattern USUAL_INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,37}");
  private static final Pattern USUAL_UUID =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  /** Null if the value is not of this form. */
  abstract @Nullable String keyOf(@Nullable Object value);
}
