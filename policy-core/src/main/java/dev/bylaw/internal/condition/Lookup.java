package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Reader;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.object.ObjectReader;
import dev.bylaw.object.ObjectReader.Lack;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a name's keys into the application's objects. */
final class Lookup implements Reader {
  /** What it comes to when a map lacks a key, or a value on the way is null. */
  enum Absence {
    /** The value is absent: callers need not have every claim. */
    USUAL,
    /** The field does not exist, and without the root nothing is known of it. */
    OF_RESOURCE,
    /** The field does not exist, also if it is null: a tool cannot tell the two apart. */
    OF_ARGUMENTS
  }

  private final String name;
  private final Reader root;
  private final String[] keys;
  private final Absence absence;

  /** Takes a root, with its name for causes, that yields a plain value. */
  Lookup(String name, Reader root, List<String> keys, Absence absence) {
    this.name = name;
    this.root = root;
    this.keys = keys.stream().map(String::intern).toArray(String[]::new);
    this.absence = absence;
  }

  @Override
  public @Nullable Object value(DecisionState state) {
    state.spendOnNodes(keys.length);
    Object value = root.value(state);
    for (int i = 0; i < keys.length; i++) {
      Object next = value == null ? Lack.NO_KEY : ObjectReader.property(value, keys[i]);
      if (next instanceof Lack lack) {
        return lacking(state, lack, value, i);
      }
      value = next;
    }
    return value == null && absence == Absence.OF_ARGUMENTS ? Unknown.MISSING : value;
  }

  private @Nullable Object lacking(
      DecisionState state, Lack lack, @Nullable Object owner, int step) {
    if (owner != null && lack == Lack.NO_PROPERTY) {
      String type = ObjectReader.unproxied(owner).getClass().getSimpleName();
      state.undecided(this + " cannot be read, since " + type + " has no property " + keys[step]);
      return Unknown.UNDECIDED;
    }
    if (owner == null && step == 0 && absence == Absence.OF_RESOURCE) {
      state.undecided(this + " is read, but there is no resource");
      return Unknown.UNDECIDED;
    }
    return absence == Absence.USUAL ? null : Unknown.MISSING;
  }

  @Override
  public String toString() {
    return name + "." + String.join(".", keys);
  }
}
