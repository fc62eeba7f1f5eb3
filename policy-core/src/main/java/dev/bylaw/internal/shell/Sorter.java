package dev.bylaw.internal.shell;

import dev.bylaw.internal.shell.Options.Arity;
import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Options.Sorted;
import dev.bylaw.internal.shell.Options.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts arguments into options and operands, as {@code getopt_long} does. An option that is not
 * listed may take what follows it or not, so what follows is reported too, as unsure.
 */
final class Sorter {
  private final Options table;
  private final List<Word> words;
  private final List<Option> options = new ArrayList<>();
  private int index;
  private boolean known = true;
  private boolean aligned = true;
  private boolean ended;

  /** Whether the last argument was an option that may take the next for its value. */
  private boolean dangling;

  Sorter(Options table, List<Word> words, int start) {
    this.table = table;
    this.words = words;
    this.index = start;
  }

  Sorted sort(int operandsAmongOptions) {
    List<Word> passed = new ArrayList<>(0);
    boolean stoppedAtOperand = false;
    while (index < words.size() && !ended) {
      Word word = words.get(index);
      boolean option = word.text().startsWith("-") && word.text().length() > 1;
      if (!option && passed.size() >= operandsAmongOptions) {
        stoppedAtOperand = true;
        break;
      }
      boolean sure = !dangling;
      dangling = false;
      index++;
      if (word.is("--")) {
        // The expression of find goes on after it.
        ended = sure && !table.has(Role.ACTION);
        continue;
      }
      known &= !word.has(Word.SPLITS);
      if (option) {
        option(word, sure);
      } else {
        passed.add(word);
      }
    }
    int exposed = passed.size() + (stoppedAtOperand ? 1 : 0);
    List<Word> rest = words.subList(index, words.size());
    if (!passed.isEmpty()) {
      passed.addAll(rest);
    }
    return new Sorted(options, passed.isEmpty() ? rest : passed, exposed, known, aligned);
  }

  /** Reads the {@code xzf} of tar, whose values follow among the operands. */
  Sorter dashless() {
    Word word = index < words.size() ? words.get(index) : null;
    if (word != null && word.literal() && !word.text().startsWith("-")) {
      int at = index++;
      word.text()
          .chars()
          .distinct()
          .mapToObj(letter -> table.lettered((char) letter))
          .forEach(spec ->
              options.add(new Option(spec == null ? Spec.UNKNOWN : spec, null, at, at + 1, false)));
      aligned = false;
    }
    return this;
  }

  private void option(Word word, boolean sure) {
    String text = word.text();
    boolean twoDashes = text.charAt(1) == '-';
    if (!twoDashes && table.clusters()) {
      cluster(word, sure);
      return;
    }
    int equals = text.indexOf('=');
    if (word.open() && (equals < 0 || equals >= word.prefixLength())) {
      unknown(true);
      return;
    }
    String name = equals < 0 ? text : text.substring(0, equals);
    Word value = equals < 0 ? null : word.from(equals + 1);
    Spec spec = table.named(name);
    if (spec == null && twoDashes && !table.clusters()) {
      spec = table.named(name.substring(1));
    }
    if (spec != null) {
      add(spec, value, sure);
    } else {
      abbreviated(twoDashes ? table.startingWith(name) : List.of(), value);
    }
  }

  /** An abbreviation may also be the full name of an option that is not listed. */
  private void abbreviated(List<Spec> candidates, @Nullable Word value) {
    int at = index - 1;
    unknown(value == null);
    if (candidates.size() == 1) {
      add(candidates.getFirst(), value, false);
      dangling &= index == at + 1;
      return;
    }
    for (Spec spec : candidates) {
      if (spec.roles().contains(Role.WRITES) || spec.roles().contains(Role.RUNS)) {
        options.add(new Option(spec, value, at, index, false));
      }
    }
  }

  private void cluster(Word word, boolean sure) {
    String text = word.text();
    boolean listed = true;
    for (int i = 1; i < text.length(); i++) {
      Spec spec = i < word.prefixLength() ? table.lettered(text.charAt(i)) : null;
      if (spec == null) {
        if (listed) {
          unknown(true);
        }
        listed = false;
      } else if (spec.arity() == Arity.NONE) {
        add(spec, null, sure && listed);
      } else {
        add(spec, i + 1 < text.length() ? word.from(i + 1) : null, sure && listed);
        return;
      }
    }
  }

  private void unknown(boolean mayTakeNext) {
    options.add(new Option(Spec.UNKNOWN, null, index - 1, index, false));
    known = false;
    dangling = mayTakeNext;
    aligned &= !mayTakeNext;
  }

  private void add(Spec spec, @Nullable Word attached, boolean sure) {
    int at = index - 1;
    Word value = attached;
    if (spec.roles().contains(Role.ACTION) && sure) {
      while (index < words.size() && !FindActions.endsAction(words, index)) {
        index++;
      }
      index = Math.min(index + 1, words.size());
    } else if (value == null
        && spec.arity() == Arity.VALUE
        && index < words.size()
        && (sure || !words.get(index).text().startsWith("-"))) {
      value = words.get(index++);
    } else if (!sure && value == null && spec.arity() == Arity.VALUE) {
      dangling = true;
    }
    ended |= sure && spec.roles().contains(Role.LAST);
    options.add(new Option(spec, value, at, index, sure));
  }
}
