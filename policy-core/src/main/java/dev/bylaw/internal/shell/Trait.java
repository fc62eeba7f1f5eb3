package dev.bylaw.internal.shell;

/** What holds for a {@link Program} as a whole. */
public enum Trait {
  /** Options end at the first operand. So do those of a wrapper or a launcher. */
  OPTIONS_FIRST,
  /** Options end at the second operand. */
  OPTIONS_AFTER_OPERAND,
  /** Its options may also follow a subcommand. */
  SHARES_OPTIONS,
  /** {@code -ab} is one option, which may also be written {@code --ab}. */
  NO_CLUSTERS,
  /** The first argument may be options without their dash. */
  DASHLESS,
  /** This subcommand may stand before another without changing its meaning much. */
  PREFIX,
  /** Unless it is given a path, it works on the current folder. */
  STARTS_HERE,
  /** It always works on the current folder. */
  WORKS_HERE,
  /** It reaches all that lies under a folder that it is given. */
  DESCENDS,
  /** It runs the script in its first operand, or else in its input. */
  INTERPRETS,
  /** Its arguments or its input can make it run anything, which earns a grant a warning. */
  RUNS_ANYTHING,
  /** It runs the command in its operands, which needs a grant of its own. */
  WRAPS,
  /** It runs the command in its operands, which restrictions see and its own grant covers. */
  LAUNCHES,
  /** Likewise, for an operand that is no subcommand, as in {@code yarn tsc}. */
  RUNS_OPERAND,

  // The rest tell how a wrapper or a launcher finds its command.

  /** {@code NAME=value} may precede the command. */
  ASSIGNS,
  /** Without a command, a shell reads the input. */
  SHELL_BY_DEFAULT,
  /** The operands are joined into a string for a shell. */
  JOINS,
  /** Some versions join what follows {@code --} into a string for a shell. */
  JOINS_AFTER_DASHES,
  /** The command is what follows {@code --}. */
  AFTER_DASHES,
  /** The command is one operand. */
  ONE_STRING,
  /** One operand, such as a duration, precedes the command. */
  OWN_OPERAND,
  /** The wrapper's own operand is a number. */
  NUMBER_FIRST,
  /** The operands are no command. */
  NO_COMMAND,
  /** Options may follow operands. */
  PERMUTES,
  /** The command receives further arguments from the input. */
  READS_ARGUMENTS,
  /** The program may be followed by a version, as in {@code tsc@5}. */
  PACKAGES,
  /** The command runs in another folder, and may see other files. */
  ELSEWHERE
}
