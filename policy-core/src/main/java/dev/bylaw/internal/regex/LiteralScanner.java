package dev.bylaw.internal.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds which of many folded literals a text contains, in one pass: an Aho-Corasick automaton whose
 * failure links are folded into one table, so that a character costs one look-up.
 */
final class LiteralScanner {
  /** For each ASCII character, its column in the table. Column 0 is every unused character. */
  private final byte[] columns = new byte[128];

  private final int width;

  /** The row after each row and column, as an offset; complemented where a literal ends. */
  private final int[] table;

  /** The labels of the literals that end in each state. */
  private final int[][] labels;

  /** Takes each literal with the labels to report when it occurs. */
  LiteralScanner(Map<String, List<Integer>> literals) {
    width = assignColumns(literals.keySet());
    List<int[]> rows = new ArrayList<>(List.of(new int[width]));
    Map<Integer, List<Integer>> ends = new HashMap<>();
    literals.forEach((literal, found) -> ends.put(insert(literal, rows), found));
    labels = new int[rows.size()][];
    complete(rows, ends);
    table = new int[rows.size() * width];
    for (int i = 0; i < table.length; i++) {
      int next = rows.get(i / width)[i % width];
      table[i] = labels[next].length == 0 ? next * width : ~(next * width);
    }
  }

  private int assignColumns(Set<String> literals) {
    byte used = 1;
    for (String literal : literals) {
      for (int i = 0; i < literal.length(); i++) {
        if (columns[literal.charAt(i)] == 0) {
          columns[literal.charAt(i)] = used++;
        }
      }
    }
    for (char c = 0; c < columns.length; c++) {
      columns[c] = columns[Part.fold(c)];
    }
    return used;
  }

  private int insert(String literal, List<int[]> rows) {
    int state = 0;
    for (int i = 0; i < literal.length(); i++) {
      int[] row = rows.get(state);
      int column = columns[literal.charAt(i)];
      if (row[column] == 0) {
        row[column] = rows.size();
        rows.add(new int[width]);
      }
      state = row[column];
    }
    return state;
  }

  /** Breadth first, gives each state the moves and labels of its longest proper suffix. */
  private void complete(List<int[]> rows, Map<Integer, List<Integer>> ends) {
    int[] suffix = new int[rows.size()];
    labels[0] = new int[0];
    Queue<Integer> queue = new ArrayDeque<>(List.of(0));
    while (!queue.isEmpty()) {
      int state = queue.remove();
      int[] inherited = labels[suffix[state]];
      List<Integer> own = ends.get(state);
      labels[state] =
          own == null
              ? inherited
              : IntStream.concat(own.stream().mapToInt(i -> i), Arrays.stream(inherited)).toArray();
      int[] row = rows.get(state);
      for (int column = 0; column < width; column++) {
        int fallback = state == 0 ? 0 : rows.get(suffix[state])[column];
        if (row[column] == 0) {
          row[column] = fallback;
        } else {
          suffix[row[column]] = fallback;
          queue.add(row[column]);
        }
      }
    }
  }

  /** Sets the label of every literal that the text contains. */
  void scan(String text, BitSet found) {
    // No literal is START alone, so this row is never complemented.
    int row = table[columns[Part.START]];
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      row = c < 128 ? table[row + columns[c]] : 0;
      if (row < 0) {
        row = ~row;
        for (int label : labels[row / width]) {
          found.set(label);
        }
      }
    }
  }
}
