package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Reader;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.object.ObjectReader;
import dev.bylaw.object.ObjectReader.Lack;
import dev.bylaw.object.Property;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    OF_ARGUMENTS,
    /** The field does not exist. */
    OF_VALUE;

    boolean omitsNulls(DecisionState state) {
      return this == OF_ARGUMENTS || (this != USUAL && state.resourceWasSent);
    }

    /** That of the fields of a value, which depends on where the value is found. */
    static Absence within(Expr owner) {
      Expr.Name origin = owner.origin();
      if (origin == null || origin.reads(Expr.Name.RESOURCE)) {
        return OF_VALUE;
      }
      return origin.reads(Expr.Name.ARGUMENTS) || origin.reads(Expr.Name.HISTORY)
          ? OF_ARGUMENTS
          : USUAL;
    }
  }

  /** What a getter has returned in this decision, so that it is called once and answers once. */
  record Read(
      Object owner, String key, @Nullable Object value, int count, @Nullable Read earlier) {}

  /** Keeps the search for an earlier read cheaper than the getter. */
  private static final int MOST_READS = 32;

  private final Object name;
  private final Reader root;
  private final Property[] keys;
  private final Absence absence;
  private final boolean ofName;

  /** Takes a root, with its name for causes, that yields a plain value. */
  Lookup(String name, Reader root, List<String> keys, Absence absence) {
    this(name, root, keys, absence, true);
  }

  Lookup(Operand owner, List<String> keys) {
    this(owner, owner::value, keys, Absence.within(owner.node), false);
  }

  private Lookup(Object name, Reader root, List<String> keys, Absence absence, boolean ofName) {
    this.ofName = ofName;
    this.name = name;
    this.root = root;
    this.keys = keys.stream().map(Property::new).toArray(Property[]::new);
    this.absence = absence;
  }

  @Override
  public @Nullable Object value(DecisionState state) {
    state.spendOnNodes(keys.length);
    Object value = root.value(state);
    if (value instanceof Unknown) {
      return value;
    }
    for (int i = 0; i < keys.length; i++) {
      Object next = value == null ? Lack.NO_KEY : read(state, value, keys[i]);
      if (next instanceof Lack lack) {
        return lacking(state, lack, value, i);
      }
      value = next;
    }
    return value == null && keys.length > 0 && absence.omitsNulls(state) ? Unknown.MISSING : value;
  }

  @SuppressWarnings("ReferenceEquality") // Keys are interned.
  private @Nullable Object read(DecisionState state, Object owner, Property property) {
    String key = property.name();
    if (owner instanceof Map<?, ?> map) {
      if (state.isMetered()
          && map.size() > MOST_READS
          && !(map.keySet().iterator().next() instanceof String)) {
        // Such keys are found by their text, one after another.
        state.spendOnNodes(map.size());
      }
      return ObjectReader.property(owner, key);
    }
    if (!ofName) {
      return property.of(owner);
    }
    Read last = state.lastRead;
    for (Read read = last; read != null; read = read.earlier) {
      if (read.key == key && read.owner == owner) {
        return read.value;
      }
    }
    Object value = property.of(owner);
    int count = last == null ? 1 : last.count + 1;
    state.lastRead = count > MOST_READS ? last : new Read(owner, key, value, count, last);
    return value;
  }

  private @Nullable Object lacking(
      DecisionState state, Lack lack, @Nullable Object owner, int step) {
    if (owner != null && lack == Lack.NO_PROPERTY) {
      String type = ObjectReader.unproxied(owner).getClass().getSimpleName();
      state.undecided(
          this + " cannot be read, since " + type + " has no property " + keys[step].name());
      return Unknown.UNDECIDED;
    }
    if (owner == null && step == 0 && absence == Absence.OF_RESOURCE) {
      state.undecided(this + " is read, but there is no resource");
      return Unknown.UNDECIDED;
    }
    if (owner instanceof Map<?, ?> map && hasObjectsForKeys(map)) {
      state.undecided(this + " cannot be read, since the map's keys are objects");
      return Unknown.UNDECIDED;
    }
    return absence == Absence.USUAL ? null : Unknown.MISSING;
  }

  private static boolean hasObjectsForKeys(Map<?, ?> map) {
    Object first = map.isEmpty() ? null : map.keySet().iterator().next();
    return first != null && Values.text(first) == null;
  }

  @Override
  public String toString() {
    return name + "." + Stream.of(keys).map(Property::name).collect(Collectors.joining("."));
  }
}
