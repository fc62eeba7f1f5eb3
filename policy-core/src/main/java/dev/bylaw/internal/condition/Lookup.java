package dev.bylaw.internal.condition;

import dev.bylaw.internal.object.ObjectReader;
import dev.bylaw.internal.object.ObjectReader.Lack;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows a name's keys into the application's objects.
 *
 * @param name the whole name, for causes
 */
record Lookup(String name, Operand root, List<String> keys, Absence absence) implements Operand {
  /** What it comes to when a map lacks a key, or a value on the way is null. */
  enum Absence {
    /** The value is absent: callers need not have every claim. */
    USUAL,
    /** The field does not exist, and without the root nothing is known of it. */
    OF_RESOURCE,
    /** The field does not exist, also if it is null: a tool cannot tell the two apart. */
    OF_ARGUMENTS
  }

  Lookup {
    keys = keys.stream().map(String::intern).toList();
  }

  @Override
  public @Nullable Object value(Frame frame) {
    frame.spendOnNodes(keys.size());
    Object value = ObjectReader.plain(root.value(frame));
    if (value == null && absence == Absence.OF_RESOURCE && !keys.isEmpty()) {
      frame.undecided(name + " is read, but there is no resource");
      return Unknown.UNDECIDED;
    }
    for (int i = 0; i < keys.size(); i++) {
      Object next = value == null ? Lack.NO_KEY : ObjectReader.property(value, keys.get(i));
      if (next == Lack.NO_KEY) {
        return absence == Absence.USUAL ? null : Unknown.MISSING;
      }
      if (value != null && next == Lack.NO_PROPERTY) {
        String type = ObjectReader.unproxied(value).getClass().getSimpleName();
        frame.undecided(
            name + " cannot be read, since " + type + " has no property " + keys.get(i));
        return Unknown.UNDECIDED;
      }
      value = next;
    }
    return value == null && absence == Absence.OF_ARGUMENTS ? Unknown.MISSING : value;
  }
}
