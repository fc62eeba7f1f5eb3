package dev.bylaw.internal.shell;

import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Options.Sorted;
import dev.bylaw.internal.shell.Options.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words of a simple command, as its entry in the table reads them. */
public final class Usage {
  /**
   * A subcommand among the words.
   *
   * @param parent the program or subcommand that it belongs to
   * @param at the index of its word
   * @param sure false if an unlisted option or an expansion before it leaves its place open
   */
  public record Subcommand(Program parent, Program program, int at, boolean sure) {}

  private final List<Word> words;
  private final List<Subcommand> subcommands = new ArrayList<>(0);
  private List<Option> options = List.of();
  private List<Word> operands = List.of();
  private final int exposed;
  private Program program;
  private int start = 1;
  private int unlisted = -1;
  private boolean aligned = true;

  Usage(Program root, List<Word> words) {
    this.words = words;
    this.program = root;
    int next = descend();
    // After an alias or a plug-in, the program's own options mean something else.
    boolean foreign = unlisted >= 0 && subcommands.isEmpty() && !program.is(Trait.SHARES_OPTIONS);
    Sorter sorter = new Sorter(foreign ? Options.NONE : program.options(), words, next);
    Sorted sorted =
        (program.is(Trait.DASHLESS) ? sorter.dashless() : sorter)
            .sort(program.operandsAmongOptions());
    exposed = operands.size() + sorted.exposed();
    options = plus(options, sorted.options());
    operands = plus(operands, sorted.operands());
    aligned &= sorted.aligned();
  }

  /** Most commands have all their options in one place, so the first list is taken as it is. */
  private static <T> List<T> plus(List<T> own, List<T> more) {
    if (own.isEmpty()) {
      return more;
    }
    own.addAll(more);
    return own;
  }

  /** Follows the subcommands, and returns the index of the first word that is still to be read. */
  private int descend() {
    int next = 1;
    boolean sure = true;
    while (!program.subcommands().isEmpty() && unlisted < 0) {
      Sorted before = new Sorter(program.options(), words, next).sort(0);
      options = plus(options, before.options());
      sure &= before.certain();
      next = words.size() - before.operands().size();
      if (next == words.size()) {
        break;
      }
      Word word = words.get(next);
      Program subcommand = word.literal() ? program.subcommands().get(word.text()) : null;
      if (subcommand != null) {
        subcommands.add(new Subcommand(program, subcommand, next, sure));
        program = subcommand;
        start = ++next;
      } else if (before.aligned()) {
        unlisted = next;
      } else {
        // It may be the value of the option before it.
        operands = plus(operands, new ArrayList<>(List.of(word)));
        aligned = false;
        next++;
      }
    }
    return next;
  }

  /** The entry of the innermost subcommand that is listed, or else of the program. */
  public Program program() {
    return program;
  }

  public List<Subcommand> subcommands() {
    return subcommands;
  }

  /** Whether a word that is no listed subcommand stands where one should. */
  public boolean hasUnlistedSubcommand() {
    return unlisted >= 0;
  }

  /** The options of the program and of its subcommands, at their indexes among the words. */
  public List<Option> options() {
    return options;
  }

  public boolean has(Role role) {
    for (Option option : options) {
      if (option.is(role)) {
        return true;
      }
    }
    return false;
  }

  public List<Word> operands() {
    return operands;
  }

  /** The operands that would be options, if an expansion made them start with a dash. */
  public List<Word> exposed() {
    return operands.subList(0, exposed);
  }

  /** False if an operand may really be the value of an option that is not listed. */
  public boolean aligned() {
    return aligned;
  }

  /** The option of this name: the innermost subcommand's, or else one further out. */
  public @Nullable Spec option(String name) {
    Spec spec = program.options().named(name);
    for (int i = subcommands.size() - 1; i >= 0 && spec == null; i--) {
      spec = subcommands.get(i).parent().options().named(name);
    }
    return spec;
  }

  /** The words after the innermost subcommand. */
  List<Word> arguments() {
    return words.subList(start, words.size());
  }

  /** The script, module or unlisted subcommand with its arguments, if there is one. */
  List<Word> operandAsCommand() {
    for (Option option : options) {
      if (option.is(Role.MODULE) && option.value() != null) {
        List<Word> command = new ArrayList<>(List.of(option.value()));
        command.addAll(words.subList(option.end(), words.size()));
        return command;
      }
    }
    if (!program.subcommands().isEmpty()) {
      return unlisted < 0 ? List.of() : new ArrayList<>(words.subList(unlisted, words.size()));
    }
    return has(Role.FIRST) ? List.of() : new ArrayList<>(operands);
  }
}
