package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Program;
import dev.bylaw.internal.shell.Role;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.Surroundings;
import dev.bylaw.internal.shell.Usage;
import dev.bylaw.internal.shell.Word;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A grant covers what a program is for, and not the options with which it writes or runs more. */
public final class SideEffects {
  private SideEffects() {}

  /**
   * Whether a grant of the step covers all its options and operands.
   *
   * @param writing whether the grant covers writing files
   * @param named whether the grant names an option
   */
  public static boolean areCovered(SimpleCommand step, boolean writing, Predicate<Option> named) {
    if (!step.entry().mayWriteOrRun(step.words())) {
      return true;
    }
    Usage usage = step.usage();
    for (Option option : usage.options()) {
      boolean writes = !writing && option.is(Role.WRITES) && !isStream(option.value());
      if ((writes || runs(option, step)) && !named.test(option)) {
        return false;
      }
    }
    Program program = usage.program();
    boolean guarded = program.has(Role.RUNS) || (!writing && program.has(Role.WRITES));
    return (writing || !writesOperand(usage)) && !(guarded && mayHideOptions(step));
  }

  /** Whether an option of the step runs something. */
  public static boolean runs(Option option, SimpleCommand step) {
    return option.is(Role.RUNS)
        && !(option.is(Role.CODE) && step.entry().isHarmless(option.value()));
  }

  private static boolean isStream(@Nullable Word file) {
    return file != null && file.literal() && List.of("-", "/dev/null").contains(file.text());
  }

  private static boolean writesOperand(Usage usage) {
    List<Word> operands = usage.operands();
    for (int i = 0; i < operands.size(); i++) {
      int last = operands.get(i).splits() ? Integer.MAX_VALUE : i;
      if (usage.program().operand(last) == Role.WRITES && !isStream(operands.get(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOpenWord(List<Word> words) {
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).open()) {
        return true;
      }
    }
    return false;
  }

  /** Whether an expansion could give the step options that its text does not show. */
  public static boolean mayHideOptions(SimpleCommand step) {
    if (!hasOpenWord(step.words())) {
      return false;
    }
    Surroundings line = step.surroundings();
    for (Option option : step.usage().options()) {
      Word word = step.words().get(option.at());
      Word value = option.value();
      int equals = word.text().indexOf('=');
      boolean computedName =
          option.is(Role.ANY) && word.open() && (equals < 0 || equals >= word.prefixLength());
      Word rest = value == null || option.is(Role.ANY) ? word : value;
      if (computedName || (rest.splits() && line.mayHideOptions(rest))) {
        return true;
      }
    }
    return step.usage().exposed().stream().anyMatch(line::mayHideOptions);
  }
}
