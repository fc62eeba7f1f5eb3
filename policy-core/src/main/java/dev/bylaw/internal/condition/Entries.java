package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Lookup.Absence;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.object.ObjectReader;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Looks a computed key up in a map. A key is found exactly where {@code ==} would find it, so the
 * text {@code 7} finds the id 7, and {@code 007} is undecided.
 *
 * @param spellings the ways in which a server may respell the key, if a request supplies it
 */
record Entries(Operand map, Operand key, Absence absence, List<Spelling> spellings) {

  Entries(Operand map, Operand key) {
    this(
        map,
        key,
        Absence.within(map.node),
        key.node.sources().map(Names::spellingOf).distinct().toList());
  }

  /** {@code map[key]}. */
  Operand.Reader entry() {
    return state -> {
      Object found = find(state);
      return found == null || found == Unknown.MISSING ? Unknown.NULL : found;
    };
  }

  Condition containsKey() {
    return state -> {
      Object found = find(state);
      boolean omitted = found == Unknown.MISSING || (found == null && absence.omitsNulls(state));
      return found == Unknown.UNDECIDED ? Truth.UNDECIDED : Truth.of(!omitted);
    };
  }

  /** The entry's value; {@code MISSING} if there is no entry. */
  private @Nullable Object find(DecisionState state) {
    Object owner = map.value(state);
    Object wanted = key.unlessEmpty(state, key.value(state));
    if (wanted == null || Values.text(wanted) == null) {
      return key.unknown(state, wanted, "a single value");
    }
    // The second is what {} means in (map ?: {})[key].
    if ((owner == null && absence == Absence.USUAL)
        || (owner instanceof List<?> list && list.isEmpty())) {
      return Unknown.MISSING;
    }
    if (!(owner instanceof Map<?, ?> entries)) {
      return map.unknown(state, owner, "a map");
    }
    Object found = find(state, entries, wanted);
    if (found == Unknown.MISSING && wanted instanceof String text) {
      for (Spelling spelling : spellings) {
        for (String reading : spelling.otherReadings(text)) {
          if (find(state, entries, reading) != Unknown.MISSING) {
            return key.unknown(state, wanted, "spelt as the key of " + map + " that it may mean");
          }
        }
      }
    }
    return found;
  }

  private @Nullable Object find(DecisionState state, Map<?, ?> entries, Object wanted) {
    state.spendOnNodes(4);
    Object first = entries.isEmpty() ? null : entries.keySet().iterator().next();
    boolean fold = key.node.shape().ignoresCase();
    boolean hashable =
        (wanted instanceof String text && !Times.looksLikeOne(text))
            || wanted instanceof Long
            || wanted instanceof Integer
            || wanted instanceof UUID;
    if (first != null && first.getClass() == wanted.getClass() && hashable && !fold) {
      Object value = entries.get(wanted);
      return value != null || entries.containsKey(wanted)
          ? ObjectReader.plain(value)
          : Unknown.MISSING;
    }
    state.work().spend(4L * Budget.NODE * (1 + entries.size()));
    Truth found = Truth.FALSE;
    Object value = Unknown.MISSING;
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      Truth same =
          entry.getKey() == null
              ? Truth.FALSE
              : Comparisons.same(state, entry.getKey(), wanted, fold);
      if (same == Truth.TRUE && found == Truth.TRUE) {
        return key.unknown(state, wanted, "just one key of " + map);
      }
      value = same == Truth.TRUE ? ObjectReader.plain(entry.getValue()) : value;
      found = found.or(same);
    }
    return found == Truth.UNDECIDED
        ? key.unknown(state, wanted, "comparable with the keys of " + map)
        : value;
  }
}
