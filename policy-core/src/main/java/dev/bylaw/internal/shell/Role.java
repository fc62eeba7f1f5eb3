package dev.bylaw.internal.shell;

/** What an option, its value or an operand is to a {@link Program}. An option may have several. */
public enum Role {
  /** Nothing special. A value that looks like a path outside the folder is taken for one. */
  PLAIN,
  /** Mere text, such as a message or a regex. */
  TEXT,
  /** Not known, so it may hold paths and hosts anywhere. */
  ANY,
  /** A file or folder. */
  PATH,
  /** A name or glob that picks among the files of a folder. */
  NAME,
  /** Text, or a file if it starts with {@code @}. */
  DATA,
  /** A host or a URL. */
  HOST,
  /** A URL, {@code host:path}, or else a path. */
  REMOTE,
  /** A program in some language, which may reach anything unless it is known to be harmless. */
  CODE,
  /** The program goes to this folder first. */
  DIRECTORY,
  /** Writes or deletes a file, which the program otherwise does not. */
  WRITES,
  /** Runs another program, or loads settings that can. */
  RUNS,
  /** Reaches paths or hosts that the line does not show. */
  INDIRECT,
  /** Goes on to whichever host the server names. */
  FOLLOWS,
  /** Reaches all that lies under a folder. */
  RECURSES,
  /** Works in the current folder. */
  HERE,
  /** Takes the place of the first operand. */
  FIRST,
  /** No option follows it. */
  LAST,
  /** The value is a program, whose arguments follow. */
  MODULE,
  /** A command follows, up to {@code ;} or {@code +}. */
  ACTION,

  // The rest tell how a wrapper or a launcher starts its command.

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
  NUMBER,
  /** The command runs in another folder, and may see other files. */
  ELSEWHERE
}
