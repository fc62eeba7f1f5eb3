package dev.bylaw.internal.command;

import dev.bylaw.internal.command.CommandMatcher.Match;
import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Program;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Trait;
import dev.bylaw.internal.shell.Usage;
import dev.bylaw.internal.shell.Usage.Subcommand;
import dev.bylaw.internal.shell.Word;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The words of a rule's {@code command}, each with its spellings. One that the table lists as a
 * subcommand is looked for in that place, and any other among all the arguments.
 */
record RuleWords(List<List<String>> words) {

  /** Matches for a rule that restricts. From the index on, an expansion is no subcommand. */
  Match among(SimpleCommand step, int flagsEnd) {
    if (words.isEmpty()) {
      return Match.YES;
    }
    int found = 0;
    int from = 1;
    for (Subcommand given : step.usage().subcommands()) {
      if (found < words.size() && names(found, given)) {
        found++;
        from = given.at() + 1;
      } else if (found < words.size() && rulesOut(found, given)) {
        return Match.NO;
      } else {
        break;
      }
    }
    if (search(step, found, from, 0)) {
      return Match.YES;
    }
    return search(step, found, from, flagsEnd) || mayBeAlias(step) ? Match.MAYBE : Match.NO;
  }

  private boolean names(int word, Subcommand given) {
    return words.get(word).stream()
        .anyMatch(spelling -> given.program().equals(given.parent().subcommands().get(spelling)));
  }

  private boolean rulesOut(int word, Subcommand given) {
    return given.sure()
        && !given.program().is(Trait.PREFIX)
        && given.parent().subcommands().keySet().containsAll(words.get(word));
  }

  /** After {@code git -c alias.x=push}, the subcommand {@code x} may be any other. */
  private static boolean mayBeAlias(SimpleCommand step) {
    Usage usage = step.usage();
    return usage.hasUnlistedSubcommand()
        && usage.subcommands().isEmpty()
        && !usage.program().is(Trait.SHARES_OPTIONS)
        && usage.options().stream().anyMatch(option -> SideEffects.runs(option, step));
  }

  /**
   * Looks for the remaining words in order. Before {@code guessEnd}, an expansion stands for any of
   * them until a plain argument that follows no flag, and is none of them, shows another
   * subcommand.
   */
  private boolean search(SimpleCommand step, int done, int from, int guessEnd) {
    List<Word> given = step.words();
    @Nullable Word[] attached = done < words.size() ? attachedValues(step) : new Word[0];
    int found = done;
    boolean guessing = true;
    for (int i = from; i < given.size() && found < words.size(); i++) {
      Word argument = given.get(i);
      if (isSpelled(found, argument) || isSpelled(found, attached[i])) {
        found++;
      } else if (argument.open()) {
        boolean guesses = guessing && i < guessEnd;
        while (guesses
            && found < words.size()
            && words.get(found).stream().anyMatch(argument::couldBecome)) {
          found++;
        }
      } else if (!Flag.isFlag(argument.text()) && !Flag.isFlag(given.get(i - 1).text())) {
        guessing = false;
      }
    }
    return found == words.size();
  }

  /** By the index of its argument, the {@code DELETE} of {@code -XDELETE}. */
  private static @Nullable Word[] attachedValues(SimpleCommand step) {
    @Nullable Word[] values = new Word[step.words().size()];
    for (Option option : step.usage().options()) {
      values[option.at()] = option.end() == option.at() + 1 ? option.value() : null;
    }
    return values;
  }

  private boolean isSpelled(int word, @Nullable Word argument) {
    return argument != null
        && !(argument.replaced() && argument.open())
        && words.get(word).contains(argument.text());
  }

  /**
   * Matches for an allow rule: the words are the first arguments, apart from the options that the
   * table lists before a subcommand.
   *
   * @param mayPrecede whether the rule itself writes an argument before the word at an index
   */
  boolean start(SimpleCommand step, BiPredicate<Integer, Word> mayPrecede) {
    if (follow(step.words(), 0, 1, mayPrecede)) {
      return true;
    }
    int found = 0;
    int from = 1;
    for (Subcommand given : step.usage().subcommands()) {
      if (found == words.size() || !given.sure() || !names(found, given)) {
        break;
      }
      found++;
      from = given.at() + 1;
    }
    return found > 0 && follow(step.words(), found, from, mayPrecede);
  }

  private boolean follow(
      List<Word> given, int done, int from, BiPredicate<Integer, Word> mayPrecede) {
    int found = done;
    for (int i = from; i < given.size() && found < words.size(); i++) {
      if (isSpelled(found, given.get(i))) {
        found++;
      } else if (!mayPrecede.test(found, given.get(i))) {
        return false;
      }
    }
    return found == words.size();
  }

  /** Whether a program, as far as these words from an index on narrow it, can run others. */
  boolean leaveOpen(Program program, int word) {
    if (program.is(Trait.RUNS_ANYTHING) || program.is(Trait.WRAPS)) {
      return true;
    }
    if (word == words.size()) {
      return program.is(Trait.INTERPRETS)
          || program.is(Trait.LAUNCHES)
          || program.subcommands().values().stream().anyMatch(it -> leaveOpen(it, word));
    }
    return (program.is(Trait.LAUNCHES) && program.is(Trait.OWN_OPERAND) && word + 1 == words.size())
        || words.get(word).stream()
            .map(program.subcommands()::get)
            .anyMatch(it -> it != null && leaveOpen(it, word + 1));
  }
}
