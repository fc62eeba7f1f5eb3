package dev.bylaw.internal.shell;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is known of a program, or of one of its subcommands: an entry of {@link Programs}. */
public final class Program {
  /** Stands for a program that is not in the table. */
  public static final Program UNKNOWN =
      new Program(Options.NONE, List.of(Role.ANY), Set.of(), Map.of(), null);

  /** Longer code is not harmless, which bounds the regex's work. */
  private static final int MAX_HARMLESS = 1_000;

  private final Options options;
  private final List<Role> operands;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final Map<String, Program> subcommands;
  private final @Nullable Pattern harmless;
  private final boolean launches;
  private final boolean writesOrRuns;
  private final boolean byOptionsAlone;

  /**
   * Creates an entry.
   *
   * @param operands what each operand is, of which the last repeats
   * @param subcommands in which the synonyms of one subcommand have the same entry
   * @param harmless matches the code that reaches no file, host or program
   */
  public Program(
      Options options,
      List<Role> operands,
      Set<Trait> traits,
      Map<String, Program> subcommands,
      @Nullable Pattern harmless) {
    this.options = options;
    this.operands = operands;
    this.traits.addAll(traits);
    this.subcommands = subcommands;
    this.harmless = harmless;
    this.launches =
        is(Trait.LAUNCHES)
            || is(Trait.RUNS_OPERAND)
            || subcommands.values().stream().anyMatch(it -> it.launches || it.is(Trait.WRAPS));
    this.writesOrRuns =
        has(Role.WRITES)
            || has(Role.RUNS)
            || subcommands.values().stream().anyMatch(it -> it.writesOrRuns);
    this.byOptionsAlone =
        subcommands.isEmpty() && !is(Trait.DASHLESS) && !operands.contains(Role.WRITES);
  }

  public Options options() {
    return options;
  }

  /** What the operand at an index is. */
  public Role operand(int index) {
    return operands.get(Math.min(index, operands.size() - 1));
  }

  /** Whether some operand or option has the role. */
  public boolean has(Role role) {
    return operands.contains(role) || options.has(role);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public Map<String, Program> subcommands() {
    return subcommands;
  }

  /** False if a glance at a command's words shows that they make it write and run nothing more. */
  public boolean mayWriteOrRun(List<Word> words) {
    if (!writesOrRuns || !byOptionsAlone) {
      return writesOrRuns;
    }
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i).open() || options.mayWriteOrRun(words.get(i).text())) {
        return true;
      }
    }
    return false;
  }

  /** Whether it, or any subcommand, has a command in its arguments. */
  boolean launches() {
    return launches;
  }

  /** Whether all that it runs is a command of its own, or code that can be told to be harmless. */
  public boolean showsAllItRuns() {
    return is(Trait.WRAPS) || has(Role.ACTION) || (harmless != null && operand(0) == Role.CODE);
  }

  public boolean isHarmless(@Nullable Word code) {
    return harmless != null
        && code != null
        && code.literal()
        && code.text().length() <= MAX_HARMLESS
        && harmless.matcher(code.text()).matches();
  }

  /** How many operands may precede an option. */
  int operandsAmongOptions() {
    if (is(Trait.OPTIONS_AFTER_OPERAND)) {
      return 1;
    }
    boolean first = is(Trait.OPTIONS_FIRST) || is(Trait.WRAPS) || is(Trait.LAUNCHES);
    return first && !is(Trait.NO_COMMAND) ? 0 : Options.ANY_NUMBER;
  }

  int ownOperands() {
    return is(Trait.OWN_OPERAND) ? 1 : 0;
  }
}
