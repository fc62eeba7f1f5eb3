package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.Options.Arity;
import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Options.Spec;
import dev.bylaw.internal.shell.Role;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Usage;
import dev.bylaw.internal.shell.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a step that may be flags, as far as the table tells them from values. */
public final class GivenFlags {
  private final SimpleCommand step;
  private final List<Word> words;
  private final Usage usage;

  /** The words that are surely an option's value, and those of them that hide no flag. */
  private final BitSet values = new BitSet();

  private final BitSet texts = new BitSet();
  private final int end;

  public GivenFlags(SimpleCommand step) {
    this.step = step;
    this.words = step.words();
    this.usage = step.usage();
    for (Option option : usage.options()) {
      Word value = option.value();
      if (option.sure() && value != null && option.end() == option.at() + 2) {
        values.set(option.at() + 1);
        texts.set(option.at() + 1, !value.splits() && (option.is(Role.TEXT) || value.open()));
      }
    }
    int index = 1;
    boolean endless = usage.program().has(Role.ACTION);
    while (index < words.size()
        && (endless || values.get(index) || !words.get(index).text().equals("--"))) {
      index++;
    }
    this.end = index;
  }

  /** The index of the {@code --} that ends the flags, or else of the end. */
  int end() {
    return end;
  }

  /** The words in which a restriction looks for flags. */
  List<Word> candidates() {
    List<Word> found = new ArrayList<>(end);
    for (int i = 1; i < end; i++) {
      if (!texts.get(i)) {
        found.add(words.get(i));
      }
    }
    return found;
  }

  /** Every name of a flag, or null if the table does not list it. */
  @Nullable List<String> synonyms(String spelling) {
    Spec spec = usage.option(spelling);
    return spec == null ? null : spec.names();
  }

  /** Whether the step has the flag as a grant needs it: whole, and not taken back. */
  boolean has(String spelling) {
    return find(spelling, false);
  }

  /** Like {@link #has}, and no unlisted option or expansion leaves room for doubt. */
  public boolean surelyHas(String spelling) {
    return find(spelling, true) && !SideEffects.mayHideOptions(step);
  }

  private boolean find(String spelling, boolean surely) {
    Spec spec = usage.option(spelling);
    boolean found = false;
    for (Option option : usage.options()) {
      found |=
          option.sure()
              && option.at() < end
              && option.spec().equals(spec)
              && (option.value() == null || option.spec().arity() == Arity.VALUE);
    }
    for (int i = 1; i < end && !found; i++) {
      Word word = words.get(i);
      found =
          word.text().equals(spelling)
              && !word.replaced()
              && !values.get(i)
              && !(surely && mayBeValue(i));
    }
    return found && !isTakenBack(spelling, spec == null ? List.of(spelling) : spec.names());
  }

  private boolean mayBeValue(int index) {
    return !words.get(index - 1).text().contains("=")
        && usage.options().stream().anyMatch(it -> it.end() == index && !it.sure());
  }

  /** Whether {@code --no-dry-run} or {@code --dry-run=false} stands beside {@code --dry-run}. */
  private boolean isTakenBack(String spelling, List<String> names) {
    Spec spec = usage.option(spelling);
    for (int i = 1; i < end; i++) {
      String given = words.get(i).text();
      for (String name : names) {
        String bare = name.contains("=") ? name.substring(0, name.indexOf('=')) : name;
        boolean negated =
            given.length() > 5
                && given.startsWith("--no-")
                && bare.startsWith("--" + given.substring(5));
        boolean otherValue =
            given.startsWith(bare + "=")
                && !given.equals(name)
                && (spec == null || spec.arity() != Arity.VALUE);
        boolean falseFollows =
            i > 1 && words.get(i - 1).text().equals(name) && given.equals("false");
        if ((negated || otherValue || falseFollows) && !values.get(i)) {
          return true;
        }
      }
    }
    return false;
  }
}
