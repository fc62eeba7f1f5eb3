package dev.bylaw.internal.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells which of many regexes might be found in some texts, in time that does not grow with their
 * number. It may offer too many, but never too few.
 */
public final class Prefilter {
  private final LiteralScanner scanner;
  private final int[] unfiltered;

  // A regex's clauses have consecutive labels. At the first, these hold its id and the label after
  // its last; elsewhere, 0.
  private final int[] ids;
  private final int[] ends;

  /** Takes regexes by ids that are not negative. */
  public Prefilter(Map<Integer, Regex> regexes) {
    Map<Integer, List<Set<String>>> required = new TreeMap<>();
    regexes.forEach((id, regex) -> required.put(id, regex.required()));
    unfiltered =
        required.entrySet().stream()
            .filter(entry -> entry.getValue().isEmpty())
            .mapToInt(Map.Entry::getKey)
            .toArray();
    ids = new int[required.values().stream().mapToInt(List::size).sum()];
    ends = new int[ids.length];
    Map<String, List<Integer>> literals = new HashMap<>();
    int label = 0;
    for (Map.Entry<Integer, List<Set<String>>> entry : required.entrySet()) {
      if (!entry.getValue().isEmpty()) {
        ids[label] = entry.getKey();
        ends[label] = label + entry.getValue().size();
      }
      for (Set<String> clause : entry.getValue()) {
        for (String literal : clause) {
          literals.computeIfAbsent(literal, key -> new ArrayList<>()).add(label);
        }
        label++;
      }
    }
    scanner = new LiteralScanner(literals);
  }

  /** Sets the id of every regex that might be found in one of the texts. */
  public void addCandidates(List<String> texts, BitSet candidates) {
    for (int id : unfiltered) {
      candidates.set(id);
    }
    BitSet found = new BitSet(ids.length);
    for (int i = 0; i < texts.size(); i++) {
      scanner.scan(texts.get(i), found);
    }
    for (int label = found.nextSetBit(0); label >= 0; label = found.nextSetBit(label + 1)) {
      if (ends[label] > 0 && found.nextClearBit(label) >= ends[label]) {
        candidates.set(ids[label]);
      }
    }
  }
}
