package dev.bylaw.internal.shell;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes a program that launches the command in its arguments: a row of {@link Wrappers}. */
record Wrapper(Options options, Map<String, Set<Role>> roles, Set<Trait> traits) {

  /** What an option does to the launch. */
  enum Role {
    /** No command is launched. */
    IDLE,
    /** The value is a string for a shell. */
    SCRIPT,
    /** The value is split into further arguments. */
    SPLIT,
    /** Without a command, a shell reads the input. */
    SHELL,
    /** The operands are a program and its arguments, whatever they are otherwise. */
    DIRECT,
    /** The value, or <code>{}</code>, marks where input goes. */
    REPLACE,
    /** Input may be appended even if there is such a mark. */
    APPEND,
    /** The value sets a variable in the command's environment. */
    ENVIRONMENT,
    /** The value names the shell that runs the string. */
    INTERPRETER,
    /** The value names a file, or after {@code |} or {@code !} a string for a shell. */
    PIPE,
    /** The value is evaluated, or decides which program a name means. */
    OBSCURE,
    /** The wrapper fails unless the value is a number. */
    NUMBER
  }

  /** How the operands are treated. */
  enum Trait {
    /** {@code NAME=value} may precede the command. */
    ASSIGNS,
    /** Without a command, a shell reads the input. */
    SHELL_BY_DEFAULT,
    /** The operands are joined into a string for a shell. */
    JOINS,
    /** Some versions join what follows {@code --} into a string for a shell. */
    JOINS_AFTER_DASHES,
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
    READS_ARGUMENTS
  }

  Wrapper(String letters, String names) {
    this(Options.of(letters, names), new HashMap<>(), EnumSet.noneOf(Trait.class));
    with(Role.IDLE, "help", "version");
  }

  Wrapper with(Role role, String... names) {
    for (String name : names) {
      roles.computeIfAbsent(name, key -> EnumSet.noneOf(Role.class)).add(role);
    }
    return this;
  }

  Wrapper with(Trait... more) {
    traits.addAll(List.of(more));
    return this;
  }

  Set<Role> roles(String option) {
    return roles.getOrDefault(option, Set.of());
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  int ownOperands() {
    return is(Trait.OWN_OPERAND) ? 1 : 0;
  }
}
