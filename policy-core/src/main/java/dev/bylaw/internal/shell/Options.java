package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program's options, read the way {@code getopt_long} reads them.
 *
 * @param letters as for getopt: a colon follows a letter that takes a value, and two follow one
 *     whose value can only be attached
 * @param names long options; an {@code =} ends one that takes the next word as its value
 */
record Options(String letters, List<String> names) {

  /**
   * An option by its letter or full name.
   *
   * @param end the index of the argument after it and its value
   */
  record Option(String name, @Nullable Word value, int end) {

    boolean splits() {
      return value != null && value.has(Word.SPLITS);
    }
  }

  /**
   * Arguments, sorted.
   *
   * @param known false if an option is unlisted, abbreviated or computed
   */
  record Sorted(List<Option> options, List<Word> operands, boolean known) {

    /** Whether it is settled where the operands start. */
    boolean certain() {
      return known && options.stream().noneMatch(Option::splits);
    }

    boolean has(String name) {
      return options.stream().anyMatch(option -> option.name().equals(name));
    }
  }

  static Options of(String letters, String names) {
    return new Options(letters, List.of((names + " help version").strip().split(" ", -1)));
  }

  /**
   * Sorts arguments into options and operands.
   *
   * @param permutes whether options may also follow operands
   */
  Sorted sort(List<Word> arguments, boolean permutes) {
    List<Option> options = new ArrayList<>();
    List<Word> passed = new ArrayList<>(0);
    boolean known = true;
    int index = 0;
    while (index < arguments.size()) {
      Word word = arguments.get(index);
      boolean option = word.text().startsWith("-") && word.text().length() > 1;
      if (!option && !permutes) {
        break;
      }
      index++;
      if (word.is("--")) {
        break;
      }
      known &= !word.has(Word.SPLITS);
      if (!option) {
        passed.add(word);
        continue;
      }
      boolean isLong = word.text().startsWith("--");
      Found found = isLong ? longOption(word, index, options) : cluster(word, index, options);
      known &= found != Found.UNKNOWN && !isAbbreviated(word, options);
      if (found == Found.NEEDS_VALUE && index < arguments.size()) {
        Word value = arguments.get(index++);
        options.add(new Option(options.remove(options.size() - 1).name(), value, index));
      }
    }
    List<Word> rest = arguments.subList(index, arguments.size());
    if (passed.isEmpty()) {
      return new Sorted(options, rest, known);
    }
    passed.addAll(rest);
    return new Sorted(options, passed, known);
  }

  /** An abbreviation of the last option may be the full name of one that is not listed. */
  private static boolean isAbbreviated(Word word, List<Option> options) {
    return word.text().startsWith("--")
        && !word.text().startsWith(options.get(options.size() - 1).name(), 2);
  }

  private enum Found {
    COMPLETE,
    NEEDS_VALUE,
    UNKNOWN
  }

  private Found cluster(Word word, int end, List<Option> options) {
    String text = word.text();
    for (int i = 1; i < text.length(); i++) {
      char letter = text.charAt(i);
      int at = letters.indexOf(letter);
      if (at < 0 || letter == ':' || i >= word.prefixLength()) {
        return Found.UNKNOWN;
      }
      boolean takesValue = letters.startsWith(":", at + 1);
      boolean attached = takesValue && i + 1 < text.length();
      options.add(new Option(String.valueOf(letter), attached ? word.from(i + 1) : null, end));
      if (takesValue) {
        return attached || letters.startsWith("::", at + 1) ? Found.COMPLETE : Found.NEEDS_VALUE;
      }
    }
    return Found.COMPLETE;
  }

  private Found longOption(Word word, int end, List<Option> options) {
    int equals = word.text().indexOf('=');
    String given = word.text().substring(2, equals < 0 ? word.text().length() : equals);
    String name = complete(given);
    if (name == null) {
      return Found.UNKNOWN;
    }
    options.add(new Option(name.replace("=", ""), equals < 0 ? null : word.from(equals + 1), end));
    return equals < 0 && name.endsWith("=") ? Found.NEEDS_VALUE : Found.COMPLETE;
  }

  /** Any prefix that only one name has stands for that name. */
  private @Nullable String complete(String given) {
    String found = null;
    int candidates = 0;
    for (String name : names) {
      if (name.startsWith(given)) {
        if (name.length() == given.length() || name.charAt(given.length()) == '=') {
          return name;
        }
        found = name;
        candidates++;
      }
    }
    return candidates == 1 ? found : null;
  }
}
